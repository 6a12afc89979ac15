// How a block's threads lie in vector lanes.
//
// A *part* is the lanes of one machine vector. A *chunk* is the parts that advance through a region together, and its
// shape in the block is a *tile*. The block is padded so that tiles cover it exactly: a 10x10 block on 16 lanes becomes
// 16x10, and each row is a part in which threadIdx.y is uniform and threadIdx.x counts up. A thread's *slot* is its
// number in the padded block.
#pragma once

#include "compiler/support/builtins.h"

namespace softwarp::compiler {

using Extents = std::array<unsigned, kDimensions>;

inline unsigned volume(const Extents& extents) { return extents[0] * extents[1] * extents[2]; }

struct LaneLayout {
  Extents size = {1, 1, 1};  // of the threads that exist; a block that padding would not suit is one long row
  Extents padded = {1, 1, 1};
  bool runTimeSize = false;  // one row of unknown length, of which `size` is the limit
  unsigned partLanes = 1;

  unsigned slots() const { return alignTo(volume(padded), abi::kWarpSize); }
  bool hasPadding() const { return runTimeSize || size != padded; }
};

// Always a run of consecutive slots.
struct Tile {
  Extents extent = {1, 1, 1};
  Extents block = {1, 1, 1};  // padded
  unsigned partLanes = 1;
  bool slides = false;  // chunks start anywhere in a block of one row; see segments.h

  unsigned lanes() const { return volume(extent); }
  unsigned parts() const { return lanes() / partLanes; }
  unsigned coordinate(unsigned lane, unsigned dimension) const;
};

// Every tile of whole `granule`s and at most `limit` lanes that covers the block exactly, smallest first. Never empty.
SmallVector<Tile> tilesOf(const LaneLayout& layout, unsigned granule, unsigned limit);

// Whether code depends on which threads form a warp, or on their advancing together.
bool needsWholeWarps(Function& function);

Value* createThreadCount(IRBuilderBase& builder, const LaneLayout& layout);
Value* createSlot(IRBuilderBase& builder, const LaneLayout& layout);

// False in the lanes that are padding.
Value* createIsThread(IRBuilderBase& builder, const LaneLayout& layout);

}  // namespace softwarp::compiler
