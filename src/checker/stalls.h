// Finds the kernels that would spin for ever: all their threads wait for memory to change, and no one is left to change
// it.
#pragma once

#include <cstdint>

#include "abi/checks.h"

namespace softwarp::checker {

// Something that may yet change memory, from its construction to its destruction: a block that polls, or a whole grid
// that does not.
class Runner {
 public:
  Runner();
  ~Runner();
  Runner(const Runner&) = delete;

  // For a block whose threads have all polled, or wait for those that have. True if all runners are stuck for good.
  bool pause(bool hasChangedMemory, abi::Patience patience);

 private:
  uint64_t round_ = 0;
  unsigned quietPauses_ = 0;
};

}  // namespace softwarp::checker
