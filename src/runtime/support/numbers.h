#pragma once

#include <cstddef>
#include <cstdint>

#include "abi/execution.h"

namespace softwarp::runtime {

inline constexpr size_t kKiB = 1024;
inline constexpr size_t kMiB = 1024 * kKiB;
inline constexpr size_t kGiB = 1024 * kMiB;
inline constexpr size_t kCacheLine = 64;

using Nanoseconds = uint64_t;
inline constexpr Nanoseconds kMicrosecond = 1000;
inline constexpr Nanoseconds kMillisecond = 1000 * kMicrosecond;

constexpr uint64_t divideUp(uint64_t value, uint64_t divisor) { return (value + divisor - 1) / divisor; }

// `alignment` is a power of two.
constexpr uint64_t alignUp(uint64_t value, uint64_t alignment) { return (value + alignment - 1) & ~(alignment - 1); }

constexpr uint64_t volume(abi::Dim3 size) { return uint64_t{size.x} * size.y * size.z; }

// The coordinates of element `linear`, with x running fastest.
constexpr abi::Dim3 coordinatesIn(abi::Dim3 size, uint64_t linear) {
  if (linear < size.x) return {static_cast<uint32_t>(linear), 0, 0};
  const uint64_t row = linear / size.x;
  return {static_cast<uint32_t>(linear % size.x), static_cast<uint32_t>(row % size.y),
          static_cast<uint32_t>(row / size.y)};
}

struct AddressRange {
  uintptr_t begin = 0;
  size_t bytes = 0;

  AddressRange() = default;
  AddressRange(const void* start, size_t size) : begin(reinterpret_cast<uintptr_t>(start)), bytes(size) {}

  const void* start() const { return reinterpret_cast<const void*>(begin); }
  bool contains(const void* address) const { return reinterpret_cast<uintptr_t>(address) - begin < bytes; }
};

}  // namespace softwarp::runtime
