// Every piece of memory that the API knows, by address.
#pragma once

#include <driver_types.h>

#include <array>
#include <map>

#include "runtime/support/numbers.h"

namespace softwarp::runtime::api {

struct Context;

struct Allocation {
  // Who gives the memory back.
  enum class Owner : uint8_t { Runtime, Program, Module, Graph, Texture };

  char* start;
  size_t bytes;
  cudaMemoryType type;
  Owner owner = Owner::Runtime;
  unsigned hostFlags = 0;
  cudaMemPool_t pool = nullptr;
  Context* context = nullptr;  // the device's that it came from

  size_t bytesFrom(const void* address) const { return start + bytes - static_cast<const char*>(address); }
};

class Allocations {
 public:
  using ByStart = std::map<const void*, Allocation, std::greater<>>;

  const Allocation& add(const Allocation& allocation);
  void remove(const void* start);

  // The one that holds this address, or null. Quick for an address that was looked up lately.
  const Allocation* find(const void* address) {
    const Allocation*& recent = recent_[reinterpret_cast<uintptr_t>(address) * kGoldenRatio >> (64 - kRecentBits)];
    if (recent == nullptr || !AddressRange(recent->start, recent->bytes).contains(address)) recent = search(address);
    return recent;
  }

  bool overlap(const void* start, size_t bytes) const;
  const ByStart& all() const { return byStart_; }

  // While this stays the same, each address stays in its allocation.
  uint64_t removals() const { return removals_; }

  // As LaunchFacts::allocationBits. It never falls, so that freeing memory causes no compile.
  uint8_t sizeBits() const { return sizeBits_; }
  void noteSize(size_t bytes);

 private:
  static constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  static constexpr unsigned kRecentBits = 7;

  const Allocation* search(const void* address) const;

  ByStart byStart_;
  std::array<const Allocation*, 1U << kRecentBits> recent_ = {};
  uint64_t removals_ = 0;
  uint8_t sizeBits_ = 31;
};

}  // namespace softwarp::runtime::api
