// The objects behind the stand-in's handles. None is ever deleted, so a use after a reset can be noticed.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/nvidia/driver.h"
#include "runtime/support/threads.h"

namespace softwarp::runtime::nvidia {
namespace cu {

struct OpaqueContext {
  int gpu = 0;
  std::atomic<int> retained = 0;
  std::atomic<int> resets = 0;
  std::atomic<Result> fault = cudaSuccess;
  std::atomic<bool> reachesPeer = false;
  std::map<cudaLimit, size_t> limits = {{cudaLimitStackSize, 1024}, {cudaLimitPrintfFifoSize, 1 << 20}};
};

inline thread_local Context current = nullptr;

struct Owned {
  Context context = current;
  int resets = context->resets;

  bool isAlive() const { return resets == context->resets; }
  bool isCurrent() const { return isAlive() && context == current; }
};

// A moment in a stream, whose clock only kernels advance.
using Moment = std::shared_future<float>;

struct OpaqueStream : Owned {
  SerialTasks tasks{"stand-in"};
  Moment end;
  float milliseconds = 0;

  Moment add(std::function<void()> task);
};

struct OpaqueEvent : Owned {
  Moment moment;
};

struct OpaqueModule : Owned {
  std::string ptx;
  std::map<std::string, void*> globals = {};
};

struct OpaqueFunction {
  Module module;
};

// A node can follow only older ones, so they may run in the order in which they were added.
struct OpaqueGraph {
  std::vector<std::function<Result(Stream)>> nodes;
};

struct OpaqueGraphExec : OpaqueGraph {};

struct OpaqueLibrary {
  std::string ptx;
};

}  // namespace cu

inline constexpr size_t kGpuBytes = size_t{1} << 30;

// Held during each call, except while it waits.
inline std::mutex standInMutex;

void awaitUnlocked(cu::Moment moment);
void* allocateOnGpu(size_t bytes);
void releaseMemoryOf(cu::Context context);

// Each fills in its part of the table. A function that none fills in succeeds and does nothing.
void modelDevices(Driver& model);
void modelMemory(Driver& model);
void modelWork(Driver& model);

int numberIn(const char* variable, int otherwise);

template <class Place, class Value>
cu::Result give(Place* place, Value value) {
  *place = std::move(value);
  return cudaSuccess;
}

}  // namespace softwarp::runtime::nvidia
