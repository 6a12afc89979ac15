// Tiles: consecutive threads of a block, as many as a power of two that is known at compile time.
#pragma once

#include "groups.h"

namespace cooperative_groups {
namespace details {

template <unsigned Size>
struct TileSize {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two up to 1024");

  static __SOFTWARP_DEVICE constexpr unsigned num_threads() { return Size; }
  static __SOFTWARP_DEVICE constexpr unsigned size() { return Size; }
  static __SOFTWARP_DEVICE unsigned thread_rank() { return rankInBlock() % Size; }
};

// A tile within one warp.
template <unsigned Size, bool SpansWarps = (Size > 32)>
class Tile : public TileSize<Size> {
 public:
  static __SOFTWARP_DEVICE void sync() { __syncwarp(mask()); }

  template <class T>
  __SOFTWARP_DEVICE T shfl(T value, int rank) const {
    return shuffleWords(value, [=](unsigned word) { return __shfl_sync(mask(), word, rank, Size); });
  }
  template <class T>
  __SOFTWARP_DEVICE T shfl_up(T value, unsigned delta) const {
    return shuffleWords(value, [=](unsigned word) { return __shfl_up_sync(mask(), word, delta, Size); });
  }
  template <class T>
  __SOFTWARP_DEVICE T shfl_down(T value, unsigned delta) const {
    return shuffleWords(value, [=](unsigned word) { return __shfl_down_sync(mask(), word, delta, Size); });
  }
  template <class T>
  __SOFTWARP_DEVICE T shfl_xor(T value, unsigned bits) const {
    return shuffleWords(value, [=](unsigned word) { return __shfl_xor_sync(mask(), word, bits, Size); });
  }

  __SOFTWARP_DEVICE int any(int predicate) const { return __any_sync(mask(), predicate); }
  __SOFTWARP_DEVICE int all(int predicate) const { return __all_sync(mask(), predicate); }
  __SOFTWARP_DEVICE unsigned ballot(int predicate) const { return ranksOf(__ballot_sync(mask(), predicate)); }
  template <class T>
  __SOFTWARP_DEVICE unsigned match_any(T value) const {
    return ranksOf(__match_any_sync(mask(), value));
  }
  template <class T>
  __SOFTWARP_DEVICE unsigned match_all(T value, int& predicate) const {
    return ranksOf(__match_all_sync(mask(), value, &predicate));
  }

  __SOFTWARP_DEVICE operator thread_group() const { return Access::make<thread_group>(mask()); }

 protected:
  template <class Parent>
  static __SOFTWARP_DEVICE void prepare(const Parent&) {}

 private:
  friend struct Access;
  static __SOFTWARP_DEVICE unsigned firstLane() { return Size == 32 ? 0 : lane() & ~(Size - 1); }
  static __SOFTWARP_DEVICE unsigned mask() { return lanesBelow(Size) << firstLane(); }
  static __SOFTWARP_DEVICE unsigned ranksOf(unsigned lanes) { return (lanes & mask()) >> firstLane(); }
};

// A tile of several warps, which meet in shared memory.
template <unsigned Size>
class Tile<Size, true> : public TileSize<Size> {
 public:
  static constexpr unsigned kWarps = Size / 32;

  // The count of arrivals only grows, so a warp that is ahead cannot undo a round that others have yet to see end.
  static __SOFTWARP_DEVICE void sync() {
    __syncwarp();
    if (lane() == 0) {
      __threadfence_block();
      const unsigned round = atomicAdd_block(&arrivals(), 1u) / kWarps;
      while (const_cast<volatile unsigned&>(arrivals()) / kWarps == round) {
      }
      __threadfence_block();
    }
    __syncwarp();
  }

  // Each warp's `writer` lane offers a value; every thread gets what `combine` makes of the array of them.
  template <class T, class Combine>
  static __SOFTWARP_DEVICE T exchange(T value, unsigned writer, Combine combine) {
    __shared__ __align__(alignof(T)) char storage[32 * sizeof(T)];
    T* slots = reinterpret_cast<T*>(storage);
    const unsigned warp = rankInBlock() / 32;
    if (lane() == writer) slots[warp] = value;
    sync();
    const T result = combine(static_cast<const T*>(slots + warp / kWarps * kWarps));
    sync();
    return result;
  }

  // All threads must name the same rank.
  template <class T>
  __SOFTWARP_DEVICE T shfl(T value, unsigned rank) const {
    return exchange(value, rank % 32, [=](const T* offers) { return offers[rank % Size / 32]; });
  }

  __SOFTWARP_DEVICE int any(int predicate) const {
    return exchange(__any_sync(~0u, predicate), 0, [](const int* votes) {
      int result = 0;
      for (unsigned i = 0; i < kWarps; ++i) result |= votes[i];
      return result;
    });
  }
  __SOFTWARP_DEVICE int all(int predicate) const { return !any(!predicate); }

 protected:
  template <class Parent>
  static __SOFTWARP_DEVICE void prepare(const Parent& parent) {
    parent.sync();
    if (TileSize<Size>::thread_rank() == 0) arrivals() = 0;
    parent.sync();
  }

 private:
  static __SOFTWARP_DEVICE unsigned& arrivals() {
    __shared__ unsigned counts[1024 / Size];
    return counts[rankInBlock() / Size];
  }
};

}  // namespace details

template <unsigned Size, class Parent = void>
class thread_block_tile;

// A tile whose type does not say what it was cut from.
template <unsigned Size>
class thread_block_tile<Size, void> : public details::Tile<Size> {
 public:
  __SOFTWARP_DEVICE unsigned meta_group_rank() const { return metaRank_; }
  __SOFTWARP_DEVICE unsigned meta_group_size() const { return metaSize_; }

 protected:
  template <class Parent>
  __SOFTWARP_DEVICE explicit thread_block_tile(const Parent* parent)
      : metaRank_(parent->thread_rank() / Size), metaSize_((parent->size() + Size - 1) / Size) {
    this->prepare(*parent);
  }

 private:
  unsigned metaRank_, metaSize_;
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
  friend struct details::Access;
  template <class Group>
  __SOFTWARP_DEVICE explicit thread_block_tile(const Group* parent) : thread_block_tile<Size, void>(parent) {}
};

}  // namespace cooperative_groups
