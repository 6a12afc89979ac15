#include "runtime/api/allocations.h"

#include <algorithm>
#include <bit>

namespace softwarp::runtime::api {

const Allocation& Allocations::add(const Allocation& allocation) {
  noteSize(allocation.bytes);
  return byStart_.emplace(allocation.start, allocation).first->second;
}

void Allocations::remove(const void* start) {
  byStart_.erase(start);
  recent_ = {};
  ++removals_;
}

void Allocations::noteSize(size_t bytes) {
  if (bytes != 0) sizeBits_ = std::max<uint8_t>(sizeBits_, std::bit_width(bytes - 1));
}

const Allocation* Allocations::search(const void* address) const {
  const auto below = byStart_.lower_bound(address);
  const bool holds = below != byStart_.end() && AddressRange(below->first, below->second.bytes).contains(address);
  return holds ? &below->second : nullptr;
}

bool Allocations::overlap(const void* start, size_t bytes) const {
  const auto below = byStart_.lower_bound(static_cast<const char*>(start) + bytes - 1);
  return below != byStart_.end() && std::greater<const void*>()(below->second.start + below->second.bytes, start);
}

}  // namespace softwarp::runtime::api
