// The one reservation of address space that holds all the memory which kernels index:
//
//     guard | buffers | guard | shared memory | guard | stacks and frames | guard
//
// A guard is wider than any 32-bit index reaches, so a bad one cannot touch the host's heap or another zone.
#pragma once

#include <atomic>
#include <mutex>

#include "runtime/cpu/range_allocator.h"
#include "runtime/support/numbers.h"

namespace softwarp::runtime::cpu {

// Workers' memory. Each piece has unmapped pages on both sides.
class ScratchZone {
 public:
  ScratchZone(char* start, size_t bytes);

  char* map(size_t bytes);
  void unmap(char* memory, size_t bytes);

 private:
  char* start_;
  std::mutex mutex_;
  RangeAllocator free_;
};

// A piece of a zone that grows to the largest size asked of it, losing its contents.
class Scratch {
 public:
  explicit Scratch(ScratchZone& zone) : zone_(zone) {}
  ~Scratch() { release(); }
  Scratch(const Scratch&) = delete;

  char* atLeast(size_t bytes) {
    if (bytes > bytes_) [[unlikely]] {
      grow(bytes);
    }
    return memory_;
  }

  bool contains(const void* address) const { return AddressRange(memory_, bytes_).contains(address); }

 private:
  void grow(size_t bytes);
  void release();

  ScratchZone& zone_;
  char* memory_ = nullptr;
  size_t bytes_ = 0;
};

class Arena {
 public:
  static constexpr size_t kAlignment = 512;

  explicit Arena(size_t capacity);

  // A buffer, with slack after it. Null once `capacity` is used up. Freed pages are kept for the next buffer.
  char* allocate(size_t bytes);
  void release(void* memory, size_t bytes);

  size_t freeBytes() const { return capacity_ - used_; }
  AddressRange buffers() const { return {buffers_, committed_}; }  // all of it may be read and written
  const char* start() const { return start_; }
  size_t size() const { return size_; }
  bool contains(const void* address) const { return AddressRange(start_, size_).contains(address); }

  ScratchZone& sharedZone() { return shared_; }
  ScratchZone& privateZone() { return private_; }

 private:
  bool commitUpTo(size_t end);

  const size_t capacity_;
  const size_t bufferBytes_;
  const size_t size_;
  char* const start_;
  char* const buffers_;
  ScratchZone shared_;
  ScratchZone private_;

  std::mutex mutex_;
  RangeAllocator free_;
  std::atomic<size_t> committed_ = 0;
  std::atomic<size_t> used_ = 0;
};

// Owns one buffer.
class Buffer {
 public:
  Buffer(Arena& arena, size_t bytes);
  ~Buffer() { arena_.release(memory_, bytes_); }
  Buffer(const Buffer&) = delete;

  char* data() const { return memory_; }

 private:
  Arena& arena_;
  size_t bytes_;
  char* memory_;
};

}  // namespace softwarp::runtime::cpu
