// The API's state for a device, and the frame that every call runs in.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <mutex>

#include "runtime/api/allocations.h"
#include "runtime/api/deferred_frees.h"
#include "runtime/api/handles.h"
#include "runtime/api/last_error.h"
#include "runtime/api/module_table.h"
#include "runtime/api/pools.h"
#include "runtime/api/stream_table.h"
#include "runtime/api/texture_table.h"
#include "runtime/device.h"

namespace softwarp::runtime::api {

inline constexpr int kDeviceCount = 1;

inline void requireDevice(int ordinal) { require(ordinal >= 0 && ordinal < kDeviceCount, cudaErrorInvalidDevice); }

struct Event {
  unsigned flags;
  std::shared_ptr<Marker> marker = {};  // null until it is recorded
  CapturePoint captured = {};           // if it was last recorded in a capture
};

// Hints that the program may set and read back.
struct Preferences {
  unsigned flags = cudaDeviceMapHost;
  cudaFuncCache cache = cudaFuncCachePreferNone;
};

struct Context {
  explicit Context(Device& chosen)
      : device(chosen), cacheBytes(chosen.properties().l2CacheSize), streams(chosen), deferredFrees(chosen) {}

  Device& device;
  const size_t cacheBytes;
  std::mutex loadMutex;

  // Guards all below. It is never held while waiting for the device or for the kernel compiler.
  std::mutex mutex;
  cudaError_t failure = cudaSuccess;  // sticky, from the first wait that has seen it
  Allocations allocations;
  StreamTable streams;
  Handles<cudaEvent_t, Event> events;
  ModuleTable modules;
  DeferredFrees deferredFrees;
  Pools pools;
  TextureTable textures;
  GraphTable graphs;
  Captures captures{graphs};
  GraphMemories graphMemory;
  UserObjects userObjects;
  Preferences preferences;
};

struct HostThread {
  bool usesOwnDefaultStream = false;  // during a call from code compiled with --default-stream per-thread
  bool isInCallback = false;
  cudaStreamCaptureMode captureMode = cudaStreamCaptureModeGlobal;
};

extern constinit thread_local HostThread hostThread;

// Starts the device on first use. Throws where CUDA may not be used: in a callback, and in a child of fork.
Context& currentContext();

// Holds the context's lock for one call.
class Call {
 public:
  Call() : context_(currentContext()), lock_(context_.mutex) {}

  Context* operator->() const { return &context_; }

  template <class Body>
  decltype(auto) unlocked(Body body) {
    struct Relock {
      std::unique_lock<std::mutex>& lock;
      ~Relock() { lock.lock(); }
    } relock{lock_};
    lock_.unlock();
    return body();
  }

  void requireHealthy() const { require(context_.failure == cudaSuccess, context_.failure); }

  Stream& stream(cudaStream_t handle) {
    if (handle == nullptr) handle = hostThread.usesOwnDefaultStream ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy) return context_.streams.legacy();
    return context_.streams.created(handle == cudaStreamPerThread ? threadStream() : handle);
  }

  // The memory that holds `address`, or null. This may let go of the lock to load a __managed__ variable's program.
  const Allocation* allocationAt(const void* address) {
    const Allocation* found = context_.allocations.find(address);
    return found != nullptr ? found : context_.modules.managedVariableAt(*this, address);
  }

  // For a call that a graph cannot repeat, such as an allocation or a wait.
  void forbidInCapture() const {
    if (context_.captures.any()) context_.captures.forbidUnsafe(hostThread.captureMode);
  }

  // Throws if a capture keeps the stream from running work or being waited for.
  void requireLive(Stream& stream) const {
    if (!context_.captures.any()) return;
    if (stream.captured) stream.captured.capture->refuse(cudaErrorStreamCaptureUnsupported);
    if (&stream == &context_.streams.legacy()) context_.captures.forbidLegacy();
  }

  // If the stream is being captured, adds a node with the operation that `make` returns.
  template <class Make>
  bool capture(Stream& stream, Make make) {
    if (!stream.captured) return false;
    const std::shared_ptr<Capture> current = stream.captured.capture;
    if (const auto failure = failureOf([&] { context_.captures.append(stream, make()); })) {
      current->isInvalidated = true;
      fail(failure->code, failure->detail);
    }
    return true;
  }

  // Lets `add` put one operation in the stream's queue. This may let go of the lock afterwards.
  template <class Add>
  void submit(Stream& stream, Add add) {
    requireLive(stream);
    add(context_.streams.submitTo(stream));
    if (stream.submissions % kSubmissionsPerCheck == 0) limitBacklog(stream);
  }

  // These wait, and then do as `collect`.
  void await(Stream& stream);
  void await(std::shared_ptr<Marker> marker);
  void awaitDevice();

  // Prints the kernels' output, and throws if one has faulted.
  void collect();

  // Waits for all streams and throws nothing.
  void drainDevice();

 private:
  static constexpr uint64_t kSubmissionsPerCheck = 1024;

  cudaStream_t threadStream();
  void limitBacklog(Stream& stream);

  Context& context_;
  std::unique_lock<std::mutex> lock_;
};

// The body of a call that works even after a kernel has faulted.
template <class Body>
cudaError_t query(Body body) {
  const auto error = failureOf(body);
  return error ? recordError(*error, Action::Other) : cudaSuccess;
}

// The body of a call that uses the device.
template <class Body>
cudaError_t use(Action action, Body body) {
  const auto error = failureOf([&] {
    Call call;
    call.requireHealthy();
    call->modules.refresh(call);
    body(call);
  });
  return error ? recordError(*error, action) : cudaSuccess;
}

template <class Body>
cudaError_t use(Body body) {
  return use(Action::Other, body);
}

// For results: `output(pointer) = value`.
template <class T>
T& output(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

}  // namespace softwarp::runtime::api
