#include "runtime/cpu/range_allocator.h"

namespace softwarp::runtime::cpu {

std::optional<size_t> RangeAllocator::take(size_t size) {
  const auto best = bySize_.lower_bound({size, 0});
  if (best == bySize_.end()) return std::nullopt;
  const auto [available, offset] = *best;
  erase(byOffset_.find(offset));
  if (available > size) insert(offset + size, available - size);
  return offset;
}

void RangeAllocator::give(size_t offset, size_t size) {
  if (const auto after = byOffset_.find(offset + size); after != byOffset_.end()) {
    size += after->second;
    erase(after);
  }
  if (auto before = byOffset_.lower_bound(offset); before != byOffset_.begin()) {
    if (--before; before->first + before->second == offset) {
      offset = before->first;
      size += before->second;
      erase(before);
    }
  }
  insert(offset, size);
}

void RangeAllocator::insert(size_t offset, size_t size) {
  byOffset_.emplace(offset, size);
  bySize_.emplace(size, offset);
}

void RangeAllocator::erase(ByOffset::iterator range) {
  bySize_.erase({range->second, range->first});
  byOffset_.erase(range);
}

}  // namespace softwarp::runtime::cpu
