// Cutting a group into smaller ones.
#pragma once

#include "tiles.h"

namespace cooperative_groups {
namespace details {

// This thread's piece when the lanes of `mask` are cut, in order, into pieces of `size`.
__SOFTWARP_DEVICE unsigned pieceOf(unsigned mask, unsigned size) {
  const unsigned first = __popc(mask & lanesBelow(lane())) / size * size, end = first + size;
  const unsigned endLane = end < static_cast<unsigned>(__popc(mask)) ? laneOfRank(mask, end) : 32;
  return mask & lanesBelow(endLane) & ~lanesBelow(laneOfRank(mask, first));
}

}  // namespace details

template <unsigned Size>
__SOFTWARP_DEVICE thread_block_tile<Size, thread_block> tiled_partition(const thread_block& parent) {
  return details::Access::make<thread_block_tile<Size, thread_block>>(&parent);
}

template <unsigned Size, unsigned ParentSize, class Grandparent>
__SOFTWARP_DEVICE thread_block_tile<Size, thread_block_tile<ParentSize, Grandparent>> tiled_partition(
    const thread_block_tile<ParentSize, Grandparent>& parent) {
  static_assert(Size <= ParentSize, "a tile cannot be larger than its parent");
  return details::Access::make<thread_block_tile<Size, thread_block_tile<ParentSize, Grandparent>>>(&parent);
}

__SOFTWARP_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

// With a size given at run time, which is a power of two up to 32.
__SOFTWARP_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  if (size == 0 || size > 32 || (size & (size - 1)) != 0) __trap();
  return details::Access::make<coalesced_group>(details::pieceOf(details::Access::mask(parent), size),
                                                parent.thread_rank() / size, (parent.size() + size - 1) / size);
}

__SOFTWARP_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  const unsigned threadsFromWarp = thread_block::size() - details::rankInBlock() / 32 * 32;
  const unsigned present = details::lanesBelow(threadsFromWarp < 32 ? threadsFromWarp : 32);
  return tiled_partition(details::Access::make<coalesced_group>(details::Access::mask(parent) & present), size);
}

// Groups are ranked by their first lanes.
template <class Group, class Label>
__SOFTWARP_DEVICE coalesced_group labeled_partition(const Group& parent, Label label) {
  const unsigned members = details::Access::mask(parent);
  const unsigned alike = __match_any_sync(members, (unsigned long long)label), leader = __ffs(alike) - 1;
  const unsigned leaders = __ballot_sync(members, details::lane() == leader);
  return details::Access::make<coalesced_group>(alike, __popc(leaders & details::lanesBelow(leader)), __popc(leaders));
}

template <class Group>
__SOFTWARP_DEVICE coalesced_group binary_partition(const Group& parent, bool predicate) {
  const unsigned members = details::Access::mask(parent), ayes = __ballot_sync(members, predicate);
  const bool split = ayes != 0 && ayes != members;
  return details::Access::make<coalesced_group>(predicate ? ayes : members & ~ayes, split && predicate, 1 + split);
}

}  // namespace cooperative_groups
