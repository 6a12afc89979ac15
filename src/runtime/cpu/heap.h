// malloc and free in kernels.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/cpu/arena.h"

namespace softwarp::runtime::cpu {

// Each processor keeps the small blocks that it frees, so that most calls take only a lock of its own.
class Heap {
 public:
  Heap(Arena& arena, size_t bytes, unsigned processors);

  void* allocate(size_t bytes, unsigned processor);

  // False unless `memory` is a live block.
  bool release(void* memory, unsigned processor);

 private:
  static constexpr size_t kGranule = 16;
  static constexpr size_t kKeptSizes = 64;

  // Before each block.
  struct Header {
    uint64_t bytes;
    uint64_t seal;
  };

  struct alignas(kCacheLine) Shelf {
    std::mutex mutex;
    std::array<std::vector<size_t>, kKeptSizes> offsets;  // by size in granules
  };

  std::optional<size_t> takeKept(size_t span, unsigned processor);
  std::optional<size_t> takeFresh(size_t span);
  void emptyShelves();

  Buffer memory_;
  size_t bytes_;
  std::vector<Shelf> shelves_;
  std::mutex mutex_;
  RangeAllocator free_;
};

}  // namespace softwarp::runtime::cpu
