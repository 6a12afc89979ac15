#pragma once

#include <atomic>

#include "runtime/device.h"
#include "runtime/nvidia/gpu.h"

namespace softwarp::runtime::nvidia {

// An event of the driver's. Its queue may record it some time after handing it out.
class GpuMarker final : public Marker, public std::enable_shared_from_this<GpuMarker> {
 public:
  GpuMarker(Gpu& gpu, bool timed) : gpu_(gpu), epoch_(gpu.enter()), event_(gpu.takeEvent(timed)), timed_(timed) {}
  ~GpuMarker() override { gpu_.returnEvent(event_, timed_, epoch_); }

  void record(cu::Stream stream) {
    gpu_.note(driver.eventRecord(event_, stream));
    isRecorded_ = true;
    isRecorded_.notify_all();
  }
  bool isRecorded() const { return isRecorded_; }

  // `stream` belongs to `waiter`. Waits until the marker is recorded.
  void holdUp(Gpu& waiter, cu::Stream stream) const {
    isRecorded_.wait(false);
    if (!gpu_.reenter(epoch_)) return;
    waiter.enter();
    waiter.check(driver.streamWaitEvent(stream, event_, 0));
  }

  bool reached() override {
    return isRecorded_ && (!gpu_.reenter(epoch_) || gpu_.note(driver.eventQuery(event_)) != cudaErrorNotReady);
  }

  void await() override {
    isRecorded_.wait(false);
    if (gpu_.reenter(epoch_)) gpu_.note(driver.eventSynchronize(event_));
  }

  float millisecondsSince(const Marker& earlier) override {
    float milliseconds = 0;
    gpu_.enter();
    gpu_.check(driver.eventElapsedTime(&milliseconds, static_cast<const GpuMarker&>(earlier).event_, event_));
    return milliseconds;
  }

 private:
  Gpu& gpu_;
  const Epoch epoch_;
  const cu::Event event_;
  const bool timed_;
  std::atomic<bool> isRecorded_ = false;
};

}  // namespace softwarp::runtime::nvidia
