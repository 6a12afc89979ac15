// The operations that reductions and scans take.
#pragma once

#include "../../cooperative_groups.h"

namespace cooperative_groups {

#define __SOFTWARP_OPERATOR(name, result)                             \
  template <class T>                                                  \
  struct name {                                                       \
    __SOFTWARP_DEVICE T operator()(T a, T b) const { return result; } \
  };

__SOFTWARP_OPERATOR(plus, a + b)
__SOFTWARP_OPERATOR(less, b < a ? b : a)
__SOFTWARP_OPERATOR(greater, a < b ? b : a)
__SOFTWARP_OPERATOR(bit_and, a& b)
__SOFTWARP_OPERATOR(bit_or, a | b)
__SOFTWARP_OPERATOR(bit_xor, a ^ b)

#undef __SOFTWARP_OPERATOR

namespace details {

// Applies `operation` to a cuda::atomic or cuda::atomic_ref, and returns the value before.
template <class Atomic, class T, class Operation>
__SOFTWARP_DEVICE T update(Atomic& atomic, T value, Operation& operation) {
  T before = atomic.load();
  while (!atomic.compare_exchange_weak(before, operation(before, value))) {
  }
  return before;
}

}  // namespace details
}  // namespace cooperative_groups
