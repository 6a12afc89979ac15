// Each kind of node: adding one, and reading or changing its parameters in a graph or in an executable graph.

#include "runtime/api/context.h"
#include "runtime/api/copies.h"

namespace softwarp::runtime::api {
namespace {

struct NewNode {
  cudaGraphNode_t* node;
  cudaGraph_t graph;
  const cudaGraphNode_t* dependencies;
  size_t count;

  template <class Make>
  cudaError_t made(Make make) const {
    return use([&](Call& call) {
      require(node != nullptr);
      *node = call->graphs.addNode(graph, listOf(dependencies, count), make(call));
    });
  }

  template <class Parameters>
  cudaError_t from(const Parameters* parameters) const {
    return made([&](Call& call) { return operationOf(call, output(parameters)); });
  }

  template <class EventOperation>
  cudaError_t on(cudaEvent_t event) const {
    return made([&](Call& call) {
      require(call->events.contains(event));
      return EventOperation{event};
    });
  }
};

Plan::Step& stepOf(Call& call, cudaGraphExec_t executable, cudaGraphNode_t node) {
  Plan& plan = call->graphs.executables.at(executable)->plan;
  const auto position = plan.positions.find(node);
  require(position != plan.positions.end());
  return plan.steps[position->second];
}

bool& enabledFlagOf(Plan::Step& step) {
  const cudaGraphNodeType type = typeOf(step.operation);
  require(type == cudaGraphNodeTypeKernel || type == cudaGraphNodeTypeMemcpy || type == cudaGraphNodeTypeMemset);
  return step.isEnabled;
}

template <class Kind>
void replace(Operation& operation, Kind replacement) {
  Kind& old = output(std::get_if<Kind>(&operation));
  if constexpr (std::is_same_v<Kind, KernelOperation>) replacement.cooperative = old.cooperative;
  old = std::move(replacement);
}

template <class Kind, class Parameters>
cudaError_t get(cudaGraphNode_t node, Parameters* parameters) {
  return use([&](Call& call) {
    output(parameters) = output(std::get_if<Kind>(&call->graphs.node(node).operation)).parameters;
  });
}

template <class Parameters>
cudaError_t set(cudaGraphNode_t node, const Parameters* parameters) {
  return use([&](Call& call) {
    const auto operation = operationOf(call, output(parameters));
    replace(call->graphs.node(node).operation, operation);
  });
}

template <class Parameters>
cudaError_t set(cudaGraphExec_t executable, cudaGraphNode_t node, const Parameters* parameters) {
  return use([&](Call& call) {
    const auto operation = operationOf(call, output(parameters));
    replace(stepOf(call, executable, node).operation, operation);
  });
}

cudaMemcpy3DParms linearCopy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return parametersOf({regionAt(to), regionAt(from), {bytes, 1, 1}}, kind);
}

}  // namespace

#define NEW_NODE cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies, size_t count

#define NODE_WITH_PARAMETERS(Name, Kind, Parameters)                                               \
  cudaError_t cudaGraphAdd##Name##Node(NEW_NODE, const Parameters* parameters) {                   \
    return NewNode{node, graph, dependencies, count}.from(parameters);                             \
  }                                                                                                \
  cudaError_t cudaGraph##Name##NodeGetParams(cudaGraphNode_t node, Parameters* parameters) {       \
    return get<Kind>(node, parameters);                                                            \
  }                                                                                                \
  cudaError_t cudaGraph##Name##NodeSetParams(cudaGraphNode_t node, const Parameters* parameters) { \
    return set(node, parameters);                                                                  \
  }                                                                                                \
  cudaError_t cudaGraphExec##Name##NodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, \
                                                 const Parameters* parameters) {                   \
    return set(executable, node, parameters);                                                      \
  }

extern "C" {

NODE_WITH_PARAMETERS(Kernel, KernelOperation, cudaKernelNodeParams)
NODE_WITH_PARAMETERS(Memcpy, CopyOperation, cudaMemcpy3DParms)
NODE_WITH_PARAMETERS(Memset, FillOperation, cudaMemsetParams)
NODE_WITH_PARAMETERS(Host, HostOperation, cudaHostNodeParams)

cudaError_t cudaGraphAddMemcpyNode1D(NEW_NODE, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms copy = linearCopy(to, from, bytes, kind);
  return cudaGraphAddMemcpyNode(node, graph, dependencies, count, &copy);
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from, size_t bytes,
                                           cudaMemcpyKind kind) {
  const cudaMemcpy3DParms copy = linearCopy(to, from, bytes, kind);
  return set(node, &copy);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node, void* to,
                                               const void* from, size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms copy = linearCopy(to, from, bytes, kind);
  return set(executable, node, &copy);
}

cudaError_t cudaGraphAddEmptyNode(NEW_NODE) {
  return NewNode{node, graph, dependencies, count}.made([](Call&) { return EmptyOperation{}; });
}

cudaError_t cudaGraphAddChildGraphNode(NEW_NODE, cudaGraph_t child) {
  return NewNode{node, graph, dependencies, count}.made([&](Call&) { return ChildOperation{child}; });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* child) {
  return get<ChildOperation>(node, child);
}

cudaError_t cudaGraphAddEventRecordNode(NEW_NODE, cudaEvent_t event) {
  return NewNode{node, graph, dependencies, count}.on<RecordOperation>(event);
}

cudaError_t cudaGraphAddEventWaitNode(NEW_NODE, cudaEvent_t event) {
  return NewNode{node, graph, dependencies, count}.on<WaitOperation>(event);
}

cudaError_t cudaGraphAddMemAllocNode(NEW_NODE, cudaMemAllocNodeParams* parameters) {
  return NewNode{node, graph, dependencies, count}.made([&](Call& call) {
    checkPoolProperties(output(parameters).poolProps);
    return allocateOperation(call, &parameters->dptr, parameters->bytesize);
  });
}

cudaError_t cudaGraphAddMemFreeNode(NEW_NODE, void* pointer) {
  return NewNode{node, graph, dependencies, count}.made([&](Call& call) { return freeOperation(call, pointer); });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned isEnabled) {
  return use([&](Call& call) { enabledFlagOf(stepOf(call, executable, node)) = isEnabled != 0; });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned* isEnabled) {
  return use([&](Call& call) { output(isEnabled) = enabledFlagOf(stepOf(call, executable, node)); });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
