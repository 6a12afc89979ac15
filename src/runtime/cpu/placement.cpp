#include "runtime/cpu/placement.h"

#include <algorithm>

namespace softwarp::runtime::cpu {

void Placement::keepApart(unsigned thread) {
  notePresent(thread);
  const int mine = cpuOf_[thread];
  if (std::none_of(cpuOf_.begin(), cpuOf_.begin() + thread, [&](int cpu) { return cpu == mine; })) return;
  // Not `allowed_`, since someone may have moved the whole process meanwhile.
  const CpuSet current = callerAffinity();
  CpuSet unused = current;
  for (const int cpu : cpuOf_) {
    if (cpu != 0) CPU_CLR_S(cpu - 1, sizeof unused, unused.data());
  }
  if (CPU_COUNT_S(sizeof unused, unused.data()) == 0) return;
  confineCallerTo(unused);
  confineCallerTo(current);
  notePresent(thread);
}

}  // namespace softwarp::runtime::cpu
