// For programs that run on the stand-in driver.
#pragma once

#include <atomic>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "../stand_in/stand_in.h"

#define EXPECT(status, call) expect(status, call, __LINE__)
#define OK(call) EXPECT(cudaSuccess, call)

inline void expect(cudaError_t wanted, cudaError_t found, int line) {
  cudaGetLastError();
  if (found == wanted) return;
  fprintf(stderr, "line %d: %s, not %s\n", line, cudaGetErrorName(found), cudaGetErrorName(wanted));
  exit(1);
}

inline StandInLaunch lastLaunch() { return standInLaunch(standInLaunchCount() - 1); }

inline int valueAt(const void* address) {
  int value = -1;
  OK(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDefault));
  return value;
}

// Holds a stream up until it is opened.
struct Gate {
  std::atomic<bool> isOpen{false};

  explicit Gate(cudaStream_t stream) { OK(cudaLaunchHostFunc(stream, wait, this)); }
  static void wait(void* gate) {
    while (!static_cast<Gate*>(gate)->isOpen) std::this_thread::yield();
  }
};
