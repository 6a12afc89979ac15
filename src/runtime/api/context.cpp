#include "runtime/api/context.h"

#include "runtime/code/code_store.h"
#include "runtime/cpu/cpu_device.h"
#include "runtime/support/per_thread.h"
#include "runtime/support/settings.h"

namespace softwarp::runtime::api {
namespace {

// Beyond a few, most programs belong to libraries whose kernels may never run.
constexpr size_t kProgramsDescribedEarly = 2;

// A child of fork has none of the workers. CUDA cannot be used there either.
bool isForked = false;

void checkTargetCpu() {
  if (settings().cpu.empty()) return;
  const auto failure = failureOf([] { codeStore().obtain(Program(), requestFor(abi::Task::CheckCpu)); });
  if (failure) rejectSetting(failure->detail);
}

// With a cold cache, the kernel compiler then starts while the program is still preparing its data.
void describeEarly() {
  for (const auto& program : registry().programsWithKernels(kProgramsDescribedEarly)) {
    if (!codeStore().lookUp(*program, requestFor(abi::Task::Describe))) {
      codeStore().inBackground([program] { program->info(); });
    }
  }
}

Context& createContext() {
  checkTargetCpu();
  Context& context = *new Context(cpu::createDevice(settings().workers));
  pthread_atfork(nullptr, nullptr, [] {
    isForked = true;
    forgetUnfetchedError();
  });
  describeEarly();
  return context;
}

// The stream behind cudaStreamPerThread.
struct ThreadStream {
  cudaStream_t handle = nullptr;

  ~ThreadStream() {
    failureOf([&] { Call()->streams.destroy(handle); });
  }
};

}  // namespace

constinit thread_local HostThread hostThread;

Context& currentContext() {
  require(!isForked, cudaErrorInitializationError, "CUDA cannot be used after fork if the parent has used it");
  require(!hostThread.isInCallback, cudaErrorNotPermitted, "a stream's host function may not call CUDA");
  static Context& context = createContext();
  return context;
}

cudaStream_t Call::threadStream() {
  cudaStream_t& handle = perThread<ThreadStream>().handle;
  if (!context_.streams.exists(handle)) handle = context_.streams.create(cudaStreamDefault, 0);
  return handle;
}

void Call::limitBacklog(Stream& stream) {
  unlocked([queue = stream.queue] { queue->limitBacklog(); });
}

void Call::await(Stream& stream) {
  if (!context_.streams.observe(stream).idle()) unlocked([queue = stream.queue] { queue->await(); });
  collect();
}

void Call::await(std::shared_ptr<Marker> marker) {
  unlocked([&] { marker->await(); });
  collect();
}

void Call::drainDevice() {
  std::vector<std::shared_ptr<Queue>> queues = context_.streams.busyQueues();
  const std::shared_ptr<Queue> legacy = context_.streams.legacy().queue;
  if (queues.empty()) return unlocked([&] { legacy->await(); });
  queues.push_back(legacy);
  unlocked([&] { context_.device.await(queues); });
}

void Call::awaitDevice() {
  drainDevice();
  context_.deferredFrees.releaseFinished();
  collect();
}

void Call::collect() {
  const cudaError_t fault = context_.device.collect();
  if (context_.failure == cudaSuccess) context_.failure = fault;
  requireHealthy();
}

}  // namespace softwarp::runtime::api
