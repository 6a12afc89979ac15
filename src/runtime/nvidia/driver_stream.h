// A stream of the driver's, and what can be put into it. For one thread at a time, which has entered the GPU.
#pragma once

#include <vector>

#include "runtime/device.h"
#include "runtime/nvidia/launch_states.h"

namespace softwarp::runtime::nvidia {

class DriverStream {
 public:
  DriverStream(Environment& environment, int priority);
  ~DriverStream();
  DriverStream(const DriverStream&) = delete;

  Epoch epoch() const { return epoch_; }
  cu::Stream handle() const { return handle_; }

  enum class Outcome : uint8_t {
    Launched,
    MayHaveChildren,  // `runChildren` has to come next
    WouldWait,        // nothing has happened
  };

  // `arguments` are packed.
  Outcome launch(Specialization& specialization, const LaunchShape& shape, const char* arguments, bool mayWait);
  void copy(const Copy& copy);
  void fill(const Fill& fill);

  // Waits for the parent, and queues its descendants. They run one after another, a parent's tail launches last.
  void runChildren(const GpuModule& module);

 private:
  void writeConstantsThrough(const abi::KernelInfo& kernel, const char* arguments);
  bool startChild(const GpuModule& module, const Child& child);

  Environment& environment_;
  Gpu& gpu_;
  const Epoch epoch_;
  const cu::Stream handle_;

  std::vector<void*> addresses_;

  LaunchStates states_;
};

}  // namespace softwarp::runtime::nvidia
