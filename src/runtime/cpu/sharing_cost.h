#pragma once

#include <algorithm>

#include "runtime/support/numbers.h"
#include "runtime/support/relaxed.h"

namespace softwarp::runtime::cpu {

// What a job takes beyond its items: a chain of cache misses between cores. It is measured, since a miss takes from
// 25 to 180 ns, and in a virtual machine that changes as the program runs.
class SharingCost {
 public:
  float nanoseconds() const { return nanoseconds_; }

  // Creeps towards the median, so that a helper that was asleep or descheduled counts for little.
  void note(Nanoseconds measured) { scale(static_cast<float>(measured) > nanoseconds_ ? kStep : 1 / kStep); }

  // Work that a lower cost would have had shared has run alone. In time that leads to another try.
  void noteAvoided(Nanoseconds time) {
    if (static_cast<float>(time) > 2 * kLeast) scale(kDoubt);
  }

 private:
  static constexpr float kLeast = 500;
  static constexpr float kMost = 4000;
  static constexpr float kStep = 1.05F;
  static constexpr float kDoubt = 0.9998F;

  void scale(float factor) { nanoseconds_ = std::clamp(nanoseconds_ * factor, kLeast, kMost); }

  Relaxed<float> nanoseconds_{2 * kLeast};
};

}  // namespace softwarp::runtime::cpu
