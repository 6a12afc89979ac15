// What the modules and queues of one GPU share.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <vector>

#include "abi/gpu.h"
#include "runtime/nvidia/constants.h"
#include "runtime/nvidia/gpu.h"

namespace softwarp::runtime::nvidia {

class Environment {
 public:
  explicit Environment(int ordinal) : gpu(ordinal) {}

  Gpu gpu;
  Constants constants{gpu};
  std::atomic<size_t> pendingLaunchLimit = kDefaultPendingLaunches;

  cu::Stream createStream(int priority);
  void destroyStream(cu::Stream stream);

  bool isBusy();

  // To load code, the driver waits until all kernels have ended, which some do not until the host goes on.
  void notePollingLaunch() { ++pollingLaunches_; }
  bool loadingMayHang();
  void awaitPollingKernels();

  // In device memory.
  const abi::DeviceFacts* facts();

  // Freeing device memory would wait for all kernels, so that of a stream which has ended goes to a later one.
  char* takeScratch(size_t bytes);
  void returnScratch(char* memory, size_t bytes, std::unique_ptr<GpuMarker> unused);

  void reset();

 private:
  static constexpr size_t kDefaultPendingLaunches = 2048;

  struct Scratch {
    char* memory;
    size_t bytes;
    std::unique_ptr<GpuMarker> unused;
  };

  std::atomic<uint64_t> pollingLaunches_ = 0;
  std::atomic<uint64_t> endedPollingLaunches_ = 0;
  std::mutex mutex_;
  std::set<cu::Stream> streams_;
  std::vector<Scratch> spareScratch_;
  const abi::DeviceFacts* facts_ = nullptr;
};

}  // namespace softwarp::runtime::nvidia
