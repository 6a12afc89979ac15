// Values that are not defined. Copying one is harmless. Computing with one, or taking one from a lane that is not
// there, is a mistake only if the result is used; so it gets a taint that stands for the finding, which waits until
// then.
#pragma once

#include <bit>
#include <cstddef>

#include "abi/checks.h"
#include "checker/findings.h"

namespace softwarp::checker {

struct Object;

// Where a thread has got a tainted value from.
struct TaintSource {
  uint8_t taint = 0;
  abi::Site* load = nullptr;       // the rest is for abi::kNeverWritten, where it is known
  const Object* object = nullptr;  // null for shared memory
  size_t offset = 0;
};

inline uint8_t firstTaintIn(uint32_t taints) { return taints >> (std::countr_zero(taints) & ~7); }

// There are only so many taints. When they have run out, the finding is reported at once.
uint8_t taintFor(Kind kind, const Place* place, const std::function<Finding()>& describe);

// Reports the finding that a taint stands for, if any.
void reportTaint(uint8_t taint);

// For a computation with a value from `source`.
Finding describeUninitialized(const TaintSource& source, std::string context);

}  // namespace softwarp::checker
