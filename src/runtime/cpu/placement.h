// Keeps the scheduler's threads on different CPUs, without pinning them.
//
// Linux often wakes a thread on its waker's CPU, and can leave two threads that yield to each other there for
// hundreds of milliseconds while other CPUs idle. So a worker that finds itself sharing a CPU steps aside.
#pragma once

#include <vector>

#include "runtime/support/host.h"
#include "runtime/support/relaxed.h"

namespace softwarp::runtime::cpu {

class Placement {
 public:
  // Thread 0 is the host.
  explicit Placement(unsigned threads) : cpuOf_(threads) {}

  // A new worker would otherwise be confined to wherever the thread that started it has since been pinned.
  void admitCaller() const { confineCallerTo(allowed_); }

  void notePresent(unsigned thread) {
    if (const int cpu = sched_getcpu() + 1; cpuOf_[thread] != cpu) cpuOf_[thread] = cpu;
  }
  void noteAbsent(unsigned thread) { cpuOf_[thread] = 0; }

  // Moves the caller to an unused CPU, if there is one and a thread with a lower number is on its own.
  void keepApart(unsigned thread);

 private:
  const CpuSet allowed_ = callerAffinity();
  std::vector<Relaxed<int>> cpuOf_;  // plus 1; 0 for none
};

}  // namespace softwarp::runtime::cpu
