// The grids whose accesses may still race with something, by the serial numbers of their blocks.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "checker/operations.h"
#include "checker/signals.h"

namespace softwarp::checker {

struct GridRecord {
  std::shared_ptr<Operation> operation;
  std::string kernel;
  abi::Dim3 size;
  abi::Dim3 blockSize;
  Serial first = 0;
  Serial end = 0;
  Serial orderedBelow = 0;  // all earlier blocks belong to operations that this one follows

  // It has made a volatile or atomic access to memory that the host can see. The host's side of that order is unknown.
  std::atomic<bool> talksToHost = false;

  std::mutex mutex;
  std::unordered_map<Serial, Publications> publications;

  bool holds(Serial block) const { return block - first < end - first; }

  // Such as "block (1, 0, 0), thread (7, 0, 0)".
  std::string describe(Serial block, uint32_t thread) const;
};

std::shared_ptr<GridRecord> beginGrid(const std::shared_ptr<Operation>& operation, std::string kernel, abi::Dim3 size,
                                      abi::Dim3 blockSize);

// Null once the host has waited for it.
std::shared_ptr<GridRecord> pendingGridOf(Serial block);

// As GridRecord::orderedBelow.
Serial orderedBelow(const Operation& operation);

// A launch's children count as ordered with it and with each other.
inline bool areOrdered(const Operation& earlier, const Operation& later) {
  return &earlier == &later || earlier.isRetired || later.follows(earlier);
}

// The flags in global memory.
void publishOn(const void* flag, Tick tick, const Knowledge& block, const Knowledge& thread);
void learnFrom(const void* flag, Knowledge& knowledge);

}  // namespace softwarp::checker
