// The groups whose size is known only at run time.
#pragma once

#include <stdint.h>
#include <type_traits>
#include <utility>

extern "C" {
__device__ void __softwarp_grid_sync();
__device__ int __softwarp_grid_is_cooperative();
}

namespace cooperative_groups {
namespace details {

// Builds groups, whose constructors programs may not call, and reads their masks.
struct Access {
  template <class Group, class... Arguments>
  static __SOFTWARP_DEVICE Group make(Arguments... arguments) {
    return Group(arguments...);
  }
  template <class Group>
  static __SOFTWARP_DEVICE unsigned mask(const Group& group) {
    return group.mask();
  }
};

__SOFTWARP_DEVICE unsigned rankInBlock() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__SOFTWARP_DEVICE unsigned lane() { return rankInBlock() % 32; }
__SOFTWARP_DEVICE unsigned lanesBelow(unsigned count) { return static_cast<unsigned>((1ull << count) - 1); }

// The lane of the member with this rank.
__SOFTWARP_DEVICE unsigned laneOfRank(unsigned mask, unsigned rank) {
  unsigned found = 0;
#pragma unroll
  for (unsigned step = 16; step > 0; step /= 2) {
    if (static_cast<unsigned>(__popc(mask & lanesBelow(found + step))) <= rank) found += step;
  }
  return found;
}

// Turns a set of lanes into the set of their ranks among `mask`.
__SOFTWARP_DEVICE unsigned ranksOf(unsigned lanes, unsigned mask) {
  unsigned ranks = 0;
#pragma unroll
  for (int i = 31; i >= 0; --i) {
    if (mask >> i & 1) ranks = ranks << 1 | (lanes >> i & 1);
  }
  return ranks;
}

// Moves a value of any trivially copyable type between lanes, a word at a time.
template <class T, class Shuffle>
__SOFTWARP_DEVICE T shuffleWords(T value, Shuffle shuffle) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
#pragma unroll
  for (unsigned i = 0; i < (sizeof(T) + 3) / 4; ++i) words[i] = shuffle(words[i]);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

// Arriving does nothing and waiting is the whole barrier, which orders all that the pair must.
template <class Group>
struct SplitBarrier {
  struct arrival_token {};
  __SOFTWARP_DEVICE arrival_token barrier_arrive() const { return {}; }
  __SOFTWARP_DEVICE void barrier_wait(arrival_token&&) const { Group::sync(); }
};

}  // namespace details

// Any group, for functions that take whichever they are given.
class thread_group {
 public:
  __SOFTWARP_DEVICE unsigned long long num_threads() const;
  __SOFTWARP_DEVICE unsigned long long size() const { return num_threads(); }
  __SOFTWARP_DEVICE unsigned long long thread_rank() const;
  __SOFTWARP_DEVICE void sync() const;

 protected:
  friend struct details::Access;
  enum class Kind { Lanes, Block, Grid };

  __SOFTWARP_DEVICE explicit thread_group(Kind kind) : kind_(kind), mask_(~0u) {}
  __SOFTWARP_DEVICE explicit thread_group(unsigned mask) : kind_(Kind::Lanes), mask_(mask) {}

  // The members within this thread's warp.
  __SOFTWARP_DEVICE unsigned mask() const { return mask_; }

 private:
  Kind kind_;
  unsigned mask_;
};

class thread_block : public thread_group, public details::SplitBarrier<thread_block> {
 public:
  static __SOFTWARP_DEVICE void sync() { __syncthreads(); }
  static __SOFTWARP_DEVICE unsigned thread_rank() { return details::rankInBlock(); }
  static __SOFTWARP_DEVICE unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static __SOFTWARP_DEVICE unsigned size() { return num_threads(); }
  static __SOFTWARP_DEVICE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static __SOFTWARP_DEVICE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static __SOFTWARP_DEVICE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static __SOFTWARP_DEVICE dim3 group_dim() { return dim_threads(); }

 private:
  friend struct details::Access;
  __SOFTWARP_DEVICE thread_block() : thread_group(Kind::Block) {}
};

class grid_group : public thread_group, public details::SplitBarrier<grid_group> {
 public:
  __SOFTWARP_DEVICE bool is_valid() const { return __softwarp_grid_is_cooperative(); }
  static __SOFTWARP_DEVICE void sync() { __softwarp_grid_sync(); }
  static __SOFTWARP_DEVICE unsigned long long block_rank() {
    return (static_cast<unsigned long long>(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __SOFTWARP_DEVICE unsigned long long num_blocks() {
    return static_cast<unsigned long long>(gridDim.x) * gridDim.y * gridDim.z;
  }
  static __SOFTWARP_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __SOFTWARP_DEVICE unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  static __SOFTWARP_DEVICE unsigned long long size() { return num_threads(); }
  static __SOFTWARP_DEVICE dim3 block_index() { return thread_block::group_index(); }
  static __SOFTWARP_DEVICE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static __SOFTWARP_DEVICE dim3 group_dim() { return dim_blocks(); }
  static __SOFTWARP_DEVICE dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static __SOFTWARP_DEVICE dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }

 private:
  friend struct details::Access;
  __SOFTWARP_DEVICE grid_group() : thread_group(Kind::Grid) {}
};

// Any set of lanes of one warp, ranked in lane order.
class coalesced_group : public thread_group {
 public:
  __SOFTWARP_DEVICE void sync() const { __syncwarp(mask()); }
  __SOFTWARP_DEVICE unsigned num_threads() const { return __popc(mask()); }
  __SOFTWARP_DEVICE unsigned size() const { return num_threads(); }
  __SOFTWARP_DEVICE unsigned thread_rank() const { return __popc(mask() & details::lanesBelow(details::lane())); }
  __SOFTWARP_DEVICE unsigned meta_group_rank() const { return metaRank_; }
  __SOFTWARP_DEVICE unsigned meta_group_size() const { return metaSize_; }

  template <class T>
  __SOFTWARP_DEVICE T shfl(T value, unsigned rank) const {
    const unsigned source = details::laneOfRank(mask(), rank), members = mask();
    return details::shuffleWords(value, [=](unsigned word) { return __shfl_sync(members, word, source); });
  }
  template <class T>
  __SOFTWARP_DEVICE T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  __SOFTWARP_DEVICE T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  __SOFTWARP_DEVICE int any(int predicate) const { return __any_sync(mask(), predicate); }
  __SOFTWARP_DEVICE int all(int predicate) const { return __all_sync(mask(), predicate); }
  __SOFTWARP_DEVICE unsigned ballot(int predicate) const {
    return details::ranksOf(__ballot_sync(mask(), predicate), mask());
  }
  template <class T>
  __SOFTWARP_DEVICE unsigned match_any(T value) const {
    return details::ranksOf(__match_any_sync(mask(), value), mask());
  }
  template <class T>
  __SOFTWARP_DEVICE unsigned match_all(T value, int& predicate) const {
    return details::ranksOf(__match_all_sync(mask(), value, &predicate), mask());
  }

 private:
  friend struct details::Access;
  __SOFTWARP_DEVICE coalesced_group(unsigned mask, unsigned metaRank = 0, unsigned metaSize = 1)
      : thread_group(mask), metaRank_(metaRank), metaSize_(metaSize) {}

  unsigned metaRank_, metaSize_;
};

__SOFTWARP_DEVICE unsigned long long thread_group::num_threads() const {
  return kind_ == Kind::Lanes ? __popc(mask_) : kind_ == Kind::Block ? thread_block::size() : grid_group::size();
}

__SOFTWARP_DEVICE unsigned long long thread_group::thread_rank() const {
  if (kind_ == Kind::Lanes) return details::Access::make<coalesced_group>(mask_).thread_rank();
  return kind_ == Kind::Block ? thread_block::thread_rank() : grid_group::thread_rank();
}

__SOFTWARP_DEVICE void thread_group::sync() const {
  if (kind_ == Kind::Lanes) return __syncwarp(mask_);
  kind_ == Kind::Block ? thread_block::sync() : grid_group::sync();
}

// Tiles of several warps find their own shared memory, so this needs to hold nothing.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

__SOFTWARP_DEVICE thread_block this_thread_block() { return details::Access::make<thread_block>(); }

template <unsigned MaxBlockSize>
__SOFTWARP_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) {
  return this_thread_block();
}

__SOFTWARP_DEVICE grid_group this_grid() { return details::Access::make<grid_group>(); }

__SOFTWARP_DEVICE coalesced_group coalesced_threads() { return details::Access::make<coalesced_group>(__activemask()); }

template <class Group>
__SOFTWARP_DEVICE void sync(const Group& group) {
  group.sync();
}

template <class Group>
__SOFTWARP_DEVICE void synchronize(const Group& group) {
  group.sync();
}

template <class Group>
__SOFTWARP_DEVICE auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group>
__SOFTWARP_DEVICE auto group_size(const Group& group) -> decltype(group.num_threads()) {
  return group.num_threads();
}

template <class Group, class Function, class... Arguments>
__SOFTWARP_DEVICE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(std::forward<Arguments>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__SOFTWARP_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) ->
    typename std::decay<decltype(function(std::forward<Arguments>(arguments)...))>::type {
  typename std::decay<decltype(function(std::forward<Arguments>(arguments)...))>::type result{};
  if (group.thread_rank() == 0) result = function(std::forward<Arguments>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups
