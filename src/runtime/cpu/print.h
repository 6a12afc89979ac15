// printf in kernels.
#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "runtime/support/threads.h"

namespace softwarp::runtime::cpu {

// Appends to `text` and returns the number of arguments used, as CUDA's printf does. Each argument lies at its
// natural alignment, after the default promotions.
int formatPacked(std::string& text, const char* format, const char* arguments);

// As on a GPU, output appears when the host next waits for the device, or else after a while. So what the host prints
// right after a launch comes first, and a program that ends without waiting loses the kernel's output.
class Output {
 public:
  void append(std::string_view text);

  void flush() {
    if (pending_.load(std::memory_order_acquire)) write();
  }

 private:
  void write();
  void writeWhenOld();

  std::atomic<bool> pending_ = false;
  std::mutex mutex_;
  std::string text_;
  Nanoseconds oldestTime_ = 0;
  bool timerRuns_ = false;
  SerialTasks timer_{"softwarp-print"};
};

}  // namespace softwarp::runtime::cpu
