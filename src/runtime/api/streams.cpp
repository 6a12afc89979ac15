// Streams, events and host functions.

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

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
void callOnHost(Call& call, Stream& stream, Function function) {
  call.submit(stream, [&](Queue& queue) {
    queue.call([function](cudaError_t failure) {
      hostThread.isInCallback = true;
      function(failure);
      hostThread.isInCallback = false;
    });
  });
}

bool isTimed(const Event& event) { return (event.flags & cudaEventDisableTiming) == 0; }

// The event is recorded in a capture that goes on. One whose capture has ended is of no use.
bool isCaptured(const Event& event) {
  require(!event.captured || !event.captured.capture->streams.empty());
  return event.captured.capture != nullptr;
}

// Null if the event was never recorded.
const std::shared_ptr<Marker>& markerOf(Call& call, cudaEvent_t handle) {
  const Event& event = call->events.at(handle);
  if (isCaptured(event)) event.captured.capture->refuse(cudaErrorCapturedEvent);
  call.forbidInCapture();
  return event.marker;
}

Stream& observed(Call& call, cudaStream_t handle) {
  Stream& stream = call.stream(handle);
  call.requireLive(stream);
  call.forbidInCapture();
  return stream;
}

}  // namespace

HostOperation operationOf(Call& /*call*/, const cudaHostNodeParams& parameters) {
  require(parameters.fn != nullptr);
  return {parameters};
}

void perform(Call& call, Stream& stream, const HostOperation& operation) {
  callOnHost(call, stream, [node = operation.parameters](cudaError_t failure) {
    if (failure == cudaSuccess) node.fn(node.userData);
  });
}

void perform(Call& call, Stream& stream, const RecordOperation& operation) {
  Event& event = call->events.at(operation.parameters);
  call.submit(stream, [&](Queue& queue) { event = {event.flags, queue.mark(isTimed(event))}; });
}

void perform(Call& call, Stream& stream, const WaitOperation& operation) {
  if (const std::shared_ptr<Marker>& marker = call->events.at(operation.parameters).marker) {
    call.submit(stream, [&](Queue& queue) { queue.waitFor(*marker); });
  }
}

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, kLeastPriority);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return use([&](Call& call) {
    require(stream != nullptr && flags <= cudaStreamNonBlocking);
    *stream = call->streams.create(flags, possiblePriority(priority));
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
  return use([&](Call& call) { output(priority) = call.stream(stream).attributes.priority; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return use([&](Call& call) {
    call.stream(stream);
    output(device) = 0;
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return poll([&](Call& call) { return call->streams.observe(observed(call, stream)).idle(); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return use([&](Call& call) { call.await(observed(call, stream)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return use([&](Call& call) {
    require(flags <= cudaEventWaitExternal);
    Stream& waiter = call.stream(stream);
    const Event& awaited = call->events.at(event);
    if (flags == cudaEventWaitExternal && call.capture(waiter, [&] { return WaitOperation{event}; })) return;
    if (isCaptured(awaited)) {
      if (&waiter == &call->streams.legacy()) awaited.captured.capture->refuse(cudaErrorStreamCaptureImplicit);
      return Captures::join(waiter, awaited.captured);
    }
    if (waiter.captured && awaited.marker) waiter.captured.capture->refuse(cudaErrorStreamCaptureIsolation);
    perform(call, waiter, WaitOperation{event});
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* userData, unsigned flags) {
  return use([&](Call& call) {
    require(callback != nullptr && flags == 0);
    callOnHost(call, call.stream(stream), [=](cudaError_t failure) { callback(stream, failure, userData); });
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* userData) {
  return use([&](Call& call) {
    const HostOperation operation = operationOf(call, cudaHostNodeParams{function, userData});
    Stream& target = call.stream(stream);
    if (!call.capture(target, [&] { return operation; })) perform(call, target, operation);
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
    Stream& target = call.stream(stream);
    if (!target.captured) return perform(call, target, RecordOperation{event});
    if (flags == cudaEventRecordExternal) {
      call.capture(target, [&] { return RecordOperation{event}; });
    } else {
      recorded = {recorded.flags, nullptr, target.captured};
    }
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return poll([&](Call& call) {
    const std::shared_ptr<Marker>& marker = markerOf(call, event);
    return !marker || marker->reached();
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return use([&](Call& call) {
    if (const std::shared_ptr<Marker>& marker = markerOf(call, event)) call.await(marker);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return use([&](Call& call) {
    require(milliseconds != nullptr);
    const Event& first = call->events.at(start);
    const Event& last = call->events.at(end);
    require(!isCaptured(first) && !isCaptured(last), cudaErrorCapturedEvent);
    require(first.marker && last.marker && isTimed(first) && isTimed(last), cudaErrorInvalidResourceHandle);
    require(first.marker->reached() && last.marker->reached(), cudaErrorNotReady);
    *milliseconds = last.marker->millisecondsSince(*first.marker);
  });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
