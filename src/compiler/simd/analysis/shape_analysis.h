#pragma once

#include <unordered_map>

#include "compiler/simd/analysis/schedule.h"
#include "compiler/simd/analysis/shape.h"
#include "compiler/simd/lanes.h"

namespace softwarp::compiler {

// Metadata on a load that may find another value in each chunk, though all read one address.
inline constexpr StringLiteral kInTurnMark = "softwarp.in_turn";

// The shapes of a canonical function's values, and which of its branches diverge. Each depends on the other: a branch
// diverges if its condition is not uniform, and a phi varies if lanes can reach it by different edges at once.
class ShapeAnalysis {
 public:
  // Without a tile, the lanes are a whole block, and a value is either uniform or varying.
  ShapeAnalysis(Function& function, const Tile* tile);

  const Shape& shapeOf(const Value* value) const;
  const Tile& tile() const { return *tile_; }
  const LoopInfo& loops() const { return loops_; }
  const std::vector<BasicBlock*>& order() const { return order_; }
  const Schedule::Branches& divergentBranches() const { return divergent_; }

  // The blocks at which other lanes may stand while this one runs.
  SmallVector<BasicBlock*> pendingAt(const BasicBlock* block) const { return pending_.lookup(block); }

  void print(raw_ostream& stream) const;

 private:
  void propagate();
  bool updatePhi(const PHINode& phi);
  bool updateDivergence();

  const DataLayout& layout_;
  std::optional<Tile> tile_;
  LoopInfo loops_;
  std::vector<BasicBlock*> order_;
  mutable std::unordered_map<const Value*, Shape> shapes_;  // constants and parameters are added on demand
  Schedule::Branches divergent_;
  DenseSet<const BasicBlock*> joins_;
  DenseMap<const BasicBlock*, SmallVector<BasicBlock*>> pending_;
};

}  // namespace softwarp::compiler
