// A program's __constant__ variables live in its buffer, like all others. But a kernel reads them from the constant
// memory of its own variant, so each loaded variant has a mirror of them, and every write goes through to those.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/nvidia/marker.h"

namespace softwarp::runtime::nvidia {

// Those of all programs on one GPU.
class Constants {
 public:
  explicit Constants(Gpu& gpu) : gpu_(gpu) {}

  void add(const char* start, size_t bytes);
  void remove(const char* start);

  // Waits for the writes that are under way, and fills the mirror.
  void addMirror(const char* start, void* mirror);

  bool any() const { return any_; }

  // To follow an operation in `stream` that may write there. A kernel may write before its pointer too.
  static constexpr size_t kAnywhere = SIZE_MAX;
  void writeThrough(const void* address, size_t bytes, cu::Stream stream);

 private:
  struct Bank {
    size_t bytes;
    std::vector<char*> mirrors = {};
    std::map<cu::Stream, std::unique_ptr<GpuMarker>> lastWrites = {};
  };

  Gpu& gpu_;
  std::atomic<bool> any_ = false;
  std::mutex mutex_;
  std::map<const char*, Bank, std::greater<>> banks_;
};

}  // namespace softwarp::runtime::nvidia
