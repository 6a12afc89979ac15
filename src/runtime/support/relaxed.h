#pragma once

#include <atomic>

namespace softwarp::runtime {

// A statistic that threads read and write with no ordering, where a lost update does no harm.
template <class T>
class Relaxed {
 public:
  explicit Relaxed(T value = {}) : value_(value) {}

  operator T() const { return value_.load(std::memory_order_relaxed); }

  Relaxed& operator=(T value) {
    value_.store(value, std::memory_order_relaxed);
    return *this;
  }

 private:
  std::atomic<T> value_;
};

}  // namespace softwarp::runtime
