// The abi::LaunchState of one stream's kernels, which run one after another and so can share it.
#pragma once

#include <string>
#include <vector>

#include "runtime/nvidia/module.h"

namespace softwarp::runtime::nvidia {

// A launch, copy or fill that a kernel has asked for.
struct Child {
  abi::ChildRecord record;
  std::string arguments;
};

class LaunchStates {
 public:
  LaunchStates(Environment& environment, cu::Stream stream) : environment_(environment), stream_(stream) {}

  // Queues whatever sets it up for the next launch, and returns its address.
  void* prepare(const GpuModule& module, bool isCooperative, bool hasChildren);

  // Waits for that launch. The children are in the order in which they are to run.
  std::vector<Child> takeChildren();

  // For when the stream ends.
  void release();

 private:
  struct Area {
    char* memory = nullptr;
    size_t bytes = 0;
  };

  void reserve(Area& area, size_t bytes);
  void release(Area& area);
  void makeRoomForChildren(const GpuModule& module, abi::LaunchState& state);

  Environment& environment_;
  const cu::Stream stream_;
  Area head_;  // the state, and the counter of grid barriers
  Area records_;
  Area kernels_;
  abi::LaunchState written_ = {};
};

}  // namespace softwarp::runtime::nvidia
