// Streams, events and host functions.

#include <algorithm>

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

constexpr int kLeastPriority = 0;
constexpr int kGreatestPriority = -5;

// cudaErrorNotReady is an answer, and does not become the last error.
template <class Test>
cudaError_t poll(Test isDone) {
  bool done = false;
  const cudaError_t status = use([&](Call& call) {
    done = isDone(call);
    if (done) call.collect();
  });
  return status == cudaSuccess && !done ? cudaErrorNotReady : status;
}

template <class Function>
void callOnHost(Call& call, cudaStream_t stream, Function function) {
  call.submit(call.stream(stream), [&](Queue& queue) {
    queue.call([function](cudaError_t failure) {
      hostThread.isInCallback = true;
      function(failure);
      hostThread.isInCallback = false;
    });
  });
}

bool isTimed(const Event& event) { return (event.flags & cudaEventDisableTiming) == 0; }

}  // namespace

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, kLeastPriority);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return use([&](Call& call) {
    require(stream != nullptr && flags <= cudaStreamNonBlocking);
    *stream = call->streams.create(flags, std::clamp(priority, kGreatestPriority, kLeastPriority));
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return use([&](Call& call) { call->streams.destroy(stream); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return use([&](Call&) {
    if (least != nullptr) *least = kLeastPriority;
    if (greatest != nullptr) *greatest = kGreatestPriority;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return use([&](Call& call) { output(flags) = call.stream(stream).flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return use([&](Call& call) { output(priority) = call.stream(stream).priority; });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return poll([&](Call& call) { return call->streams.observe(call.stream(stream)).idle(); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return use([&](Call& call) { call.await(call.stream(stream)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return use([&](Call& call) {
    require(flags <= cudaEventWaitExternal);
    Stream& waiter = call.stream(stream);
    if (const std::shared_ptr<Marker>& marker = call->events.at(event).marker) {
      call.submit(waiter, [&](Queue& queue) { queue.waitFor(*marker); });
    }
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* userData, unsigned flags) {
  return use([&](Call& call) {
    require(callback != nullptr && flags == 0);
    callOnHost(call, stream, [=](cudaError_t failure) { callback(stream, failure, userData); });
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* userData) {
  return use([&](Call& call) {
    require(function != nullptr);
    callOnHost(call, stream, [=](cudaError_t failure) {
      if (failure == cudaSuccess) function(userData);
    });
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return use([&](Call& call) {
    require(event != nullptr &&
            (flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)) == 0);
    require((flags & cudaEventInterprocess) == 0 || !isTimed({flags}));
    *event = call->events.add({flags});
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return use([&](Call& call) { call->events.remove(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return use([&](Call& call) {
    require(flags <= cudaEventRecordExternal);
    Event& recorded = call->events.at(event);
    call.submit(call.stream(stream), [&](Queue& queue) { recorded.marker = queue.mark(isTimed(recorded)); });
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return poll([&](Call& call) {
    const std::shared_ptr<Marker>& marker = call->events.at(event).marker;
    return !marker || marker->reached();
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return use([&](Call& call) {
    if (const std::shared_ptr<Marker>& marker = call->events.at(event).marker) call.await(marker);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return use([&](Call& call) {
    require(milliseconds != nullptr);
    const Event& first = call->events.at(start);
    const Event& last = call->events.at(end);
    require(first.marker && last.marker && isTimed(first) && isTimed(last), cudaErrorInvalidResourceHandle);
    require(first.marker->reached() && last.marker->reached(), cudaErrorNotReady);
    *milliseconds = last.marker->millisecondsSince(*first.marker);
  });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
