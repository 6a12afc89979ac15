// One GPU's primary context, which all that the runtime makes on that GPU shares.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "runtime/nvidia/driver.h"
#include "runtime/support/error.h"

namespace softwarp::runtime::nvidia {

// Names one life of a context, from its start to a reset, and with it all that the driver made meanwhile. Never 0.
using Epoch = uint64_t;

// Also for cudaCpuDeviceId.
cu::Device handleOf(int ordinal);

class Gpu {
 public:
  explicit Gpu(int ordinal);

  const int ordinal;
  const cu::Device handle;
  const cudaDeviceProp properties;

  // Makes the context current on the calling thread, after starting it if need be.
  Epoch enter() {
    const Epoch epoch = epoch_.load(std::memory_order_acquire);
    return epoch != 0 && epoch == threadEpoch ? epoch : enterSlowly();
  }

  cu::Context context() {
    enter();
    return context_;
  }

  // For cleaning up: false if there is nothing left of that epoch.
  bool reenter(Epoch epoch) {
    return epoch != 0 && epoch == epoch_ && !failureOf([&] { enter(); });
  }

  // These take a driver call's result, and see whether it tells of a kernel's fault. `check` throws any error.
  void check(cu::Result result) {
    if (note(result) != cudaSuccess) fail(result);
  }
  cu::Result note(cu::Result result) {
    if (result != cudaSuccess && result != cudaErrorNotReady) [[unlikely]] {
      noteFault(result);
    }
    return result;
  }

  // For work that has failed after its API call returned.
  void stop(const Error& error);
  cudaError_t failure() const { return failure_; }

  void reset();

  cu::Event takeEvent(bool timed);
  void returnEvent(cu::Event event, bool timed, Epoch epoch);

  // Lasts until the next reset.
  char* allocateForGood(size_t bytes);

  // Copies from the host, and waits for that but for no other work.
  void write(void* to, const void* from, size_t bytes);

  // For work of the runtime's own, which is awaited at once.
  cu::Stream serviceStream() {
    enter();
    return serviceStream_;
  }

 private:
  static constinit thread_local Epoch threadEpoch;

  Epoch enterSlowly();
  void noteFault(cu::Result result);

  std::atomic<Epoch> epoch_ = 0;
  std::atomic<cudaError_t> failure_ = cudaSuccess;

  std::mutex mutex_;
  cu::Context context_ = nullptr;
  cu::Stream serviceStream_ = nullptr;
  std::array<std::vector<cu::Event>, 2> spareEvents_;  // untimed and timed
};

}  // namespace softwarp::runtime::nvidia
