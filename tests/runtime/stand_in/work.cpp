// The stand-in's streams, events, modules and launches. A module's image is its PTX.

#include <utility>
#include <vector>

#include "stand_in.h"
#include "state.h"

namespace softwarp::runtime::nvidia {
namespace {

constexpr float kKernelMilliseconds = 5;
constexpr size_t kGlobalBytes = 64 << 10;

auto& launches = *new std::vector<StandInLaunch>();
std::atomic<int> graphLaunches = 0;
cu::Result nextFault = cudaSuccess;

cu::Result query(const cu::Owned& owner, const cu::Moment& moment) {
  if (!owner.isAlive()) return cudaErrorContextIsDestroyed;
  if (moment.valid() && moment.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return cudaErrorNotReady;
  return owner.context->fault;
}

cu::Result await(const cu::Owned& owner, cu::Moment moment) {
  awaitUnlocked(moment);
  return query(owner, moment);
}

cu::Result launch(cu::Function function, unsigned blockX, cu::Stream handle) {
  cu::OpaqueStream& stream = *handle;
  if (!function->module->isCurrent() || !stream.isCurrent()) return cudaErrorInvalidResourceHandle;
  launches.push_back({cu::current->gpu, blockX, function->module->ptx.c_str()});
  stream.add([&stream, fault = std::exchange(nextFault, cudaSuccess)] {
    stream.milliseconds += kKernelMilliseconds;
    if (fault != cudaSuccess) stream.context->fault = fault;
  });
  return cudaSuccess;
}

void modelStreams(Driver& model) {
  model.streamCreate = [](cu::Stream* stream, unsigned, int) { return give(stream, new cu::OpaqueStream); };
  model.streamQuery = [](cu::Stream stream) { return query(*stream, stream->end); };
  model.streamSynchronize = [](cu::Stream stream) { return await(*stream, stream->end); };
  model.streamWaitEvent = [](cu::Stream stream, cu::Event event, unsigned) {
    if (!stream->isAlive() || !event->isAlive()) return cudaErrorContextIsDestroyed;
    if (event->moment.valid()) stream->add([moment = event->moment] { moment.wait(); });
    return cudaSuccess;
  };

  model.eventCreate = [](cu::Event* event, unsigned) { return give(event, new cu::OpaqueEvent); };
  model.eventRecord = [](cu::Event event, cu::Stream handle) {
    cu::OpaqueStream& stream = *handle;
    if (!event->isAlive() || !stream.isAlive() || event->context != stream.context) {
      return cudaErrorInvalidResourceHandle;
    }
    return give(&event->moment, stream.add([] {}));
  };
  model.eventQuery = [](cu::Event event) { return query(*event, event->moment); };
  model.eventSynchronize = [](cu::Event event) { return await(*event, event->moment); };
  model.eventElapsedTime = [](float* milliseconds, cu::Event start, cu::Event end) {
    if (query(*start, start->moment) != cudaSuccess || query(*end, end->moment) != cudaSuccess)
      return cudaErrorNotReady;
    return give(milliseconds, end->moment.get() - start->moment.get());
  };
}

void modelKernels(Driver& model) {
  model.libraryLoadData = [](cu::Library* library, const void* ptx, auto...) {
    return give(library, new cu::OpaqueLibrary{static_cast<const char*>(ptx)});
  };
  model.libraryGetModule = [](cu::Module* module, cu::Library library) {
    return give(module, new cu::OpaqueModule{{}, library->ptx});
  };
  model.moduleGetFunction = [](cu::Function* function, cu::Module module, const char* name) {
    if (module->ptx.find(name) == std::string::npos) return cudaErrorSymbolNotFound;
    return give(function, new cu::OpaqueFunction{module});
  };
  model.moduleGetGlobal = [](void** address, size_t* bytes, cu::Module module, const char* name) {
    if (module->ptx.find(name) == std::string::npos) return cudaErrorSymbolNotFound;
    if (!module->globals.contains(name)) module->globals[name] = allocateOnGpu(kGlobalBytes);
    if (bytes != nullptr) *bytes = kGlobalBytes;
    return give(address, module->globals[name]);
  };
  model.funcGetAttribute = [](int* value, cu::FunctionAttribute attribute, cu::Function) {
    return give(value, attribute == cu::FunctionAttribute::Registers ? 32 : 0);
  };
  model.occupancy = [](int* blocks, cu::Function, int threads, size_t) { return give(blocks, 2048 / threads); };
  model.launchCooperativeKernel = [](cu::Function function, unsigned, unsigned, unsigned, unsigned blockX, unsigned,
                                     unsigned, unsigned, cu::Stream stream,
                                     void* const*) { return launch(function, blockX, stream); };
  model.launchKernel = [](cu::Function function, unsigned, unsigned, unsigned, unsigned blockX, unsigned, unsigned,
                          unsigned, cu::Stream stream, void* const*,
                          void**) { return launch(function, blockX, stream); };
}

void modelGraphs(Driver& model) {
  model.graphCreate = [](cu::Graph* graph, unsigned) { return give(graph, new cu::OpaqueGraph); };
  model.graphAddKernelNode = [](cu::GraphNode*, cu::Graph graph, auto, auto, const cu::KernelNode* kernel) {
    graph->nodes.emplace_back(std::bind_front(launch, kernel->function, kernel->blockX));
    return cudaSuccess;
  };
  model.graphInstantiate = [](cu::GraphExec* executable, cu::Graph graph, unsigned long long) {
    return give(executable, new cu::OpaqueGraphExec{*graph});
  };
  model.graphLaunch = [](cu::GraphExec executable, cu::Stream stream) {
    ++graphLaunches;
    for (const auto& node : executable->nodes) {
      if (const cu::Result result = node(stream); result != cudaSuccess) return result;
    }
    return cudaSuccess;
  };
}

}  // namespace

cu::Moment cu::OpaqueStream::add(std::function<void()> task) {
  const auto done = std::make_shared<std::promise<float>>();
  end = done->get_future().share();
  tasks.post([this, task = std::move(task), done] {
    task();
    done->set_value(milliseconds);
  });
  return end;
}

void awaitUnlocked(cu::Moment moment) {
  standInMutex.unlock();
  if (moment.valid()) moment.wait();
  standInMutex.lock();
}

void modelWork(Driver& model) {
  modelStreams(model);
  modelKernels(model);
  modelGraphs(model);
}

extern "C" int standInLaunchCount() {
  const std::lock_guard lock(standInMutex);
  return static_cast<int>(launches.size());
}

extern "C" int standInGraphLaunchCount() { return graphLaunches; }

extern "C" StandInLaunch standInLaunch(int index) {
  const std::lock_guard lock(standInMutex);
  return launches.at(index);
}

extern "C" void standInFaultNextKernel(int error) {
  const std::lock_guard lock(standInMutex);
  nextFault = static_cast<cu::Result>(error);
}

}  // namespace softwarp::runtime::nvidia
