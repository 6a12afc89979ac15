// Executable graphs. A launch puts the nodes in its stream one after another: each kernel has all the cores anyway.

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

using Steps = std::vector<Plan::Step>;

struct Launch {
  Call& call;
  Stream& stream;

  void run(const Steps& steps) const {
    for (const Plan::Step& step : steps) {
      if (step.isEnabled) std::visit(*this, step.operation);
      run(step.children);
    }
  }

  void operator()(const auto& operation) const { perform(call, stream, operation); }
  void operator()(const EmptyOperation& /*operation*/) const {}
  void operator()(const ChildOperation& /*operation*/) const {}
  void operator()(const AllocateOperation& operation) const { operation.memory->isAllocated = true; }
  void operator()(const FreeOperation& operation) const { operation.memory->isAllocated = false; }
};

void requireMemoryFreed(const Steps& steps) {
  for (const Plan::Step& step : steps) {
    const auto* allocation = std::get_if<AllocateOperation>(&step.operation);
    require(allocation == nullptr || !allocation->memory->isAllocated, cudaErrorInvalidValue,
            "memory that the graph's last launch allocated has not been freed");
  }
}

cudaGraphExecUpdateResultInfo compare(const Steps& old, const Steps& fresh) {
  if (old.size() != fresh.size()) return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  for (size_t index = 0; index < old.size(); ++index) {
    const Plan::Step& step = fresh[index];
    if (step.dependencies != old[index].dependencies)
      return {cudaGraphExecUpdateErrorTopologyChanged, step.node, nullptr};
    if (typeOf(step.operation) != typeOf(old[index].operation)) {
      return {cudaGraphExecUpdateErrorNodeTypeChanged, step.node, nullptr};
    }
    const cudaGraphExecUpdateResultInfo inner = compare(old[index].children, step.children);
    if (inner.result != cudaGraphExecUpdateSuccess) return inner;
  }
  return {};
}

void update(Steps& old, const Steps& fresh) {
  for (size_t index = 0; index < old.size(); ++index) {
    old[index].operation = fresh[index].operation;
    update(old[index].children, fresh[index].children);
  }
}

}  // namespace

extern "C" {

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return use([&](Call& call) {
    require((flags & cudaGraphInstantiateFlagDeviceLaunch) == 0, cudaErrorNotSupported);
    require(executable != nullptr &&
            (flags & ~(cudaGraphInstantiateFlagAutoFreeOnLaunch | cudaGraphInstantiateFlagUseNodePriority)) == 0);
    const bool freesOnLaunch = (flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0;
    *executable =
        call->graphs.executables.add(std::make_shared<Executable>(Executable{call->graphs.plan(graph), freesOnLaunch}));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return use([&](Call& call) {
    call->graphs.executables.remove(executable);
    trimGraphMemory(call);
  });
}

// An executable graph is already where it runs.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return use([&](Call& call) {
    call->graphs.executables.at(executable);
    call.stream(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return use(Action::Launch, [&](Call& call) {
    const std::shared_ptr<Executable> graph = call->graphs.executables.at(executable);
    const std::shared_ptr<Stream> target = call.stream(stream).shared_from_this();
    if (!graph->freesOnLaunch) requireMemoryFreed(graph->plan.steps);
    // Launches of one executable graph never overlap, whatever their streams.
    call.submit(*target, [&](Queue& queue) {
      if (graph->lastLaunch) queue.waitFor(*graph->lastLaunch);
    });
    Launch{call, *target}.run(graph->plan.steps);
    graph->lastLaunch = target->queue->mark(false);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
  return use([&](Call& call) {
    output(info) = {cudaGraphExecUpdateError, nullptr, nullptr};
    Steps& old = call->graphs.executables.at(executable)->plan.steps;
    const Steps fresh = call->graphs.plan(graph).steps;
    *info = compare(old, fresh);
    require(info->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
    update(old, fresh);
  });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return use([&](Call& call) {
    requireDevice(device);
    trimGraphMemory(call);
  });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
