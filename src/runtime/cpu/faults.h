// A kernel's fault stops the device and is reported in one line; the process lives on.
#pragma once

#include <memory>

#include "runtime/support/error.h"

namespace softwarp::runtime::cpu {

class CpuKernel;
class Environment;
class Strand;

// While one exists, a signal that the thread raises in a kernel becomes that kernel's fault. The handler needs a
// stack of its own, as the kernel's may be what overflowed. Any other signal goes where it would have gone.
class SignalStack {
 public:
  SignalStack();
  ~SignalStack();

 private:
  std::unique_ptr<char[]> memory_;  // null if the program has given the thread one
};

// Installs the handlers, once. The program may replace them later.
void catchFaults();
bool catchesFaults();

// For a strand that has faulted.
void reportFault(const Strand& strand);

// For a launch that could not go on for want of something.
void reportFailure(Environment& environment, const CpuKernel& kernel, const Error& error);

}  // namespace softwarp::runtime::cpu
