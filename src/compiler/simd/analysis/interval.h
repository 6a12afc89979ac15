#pragma once

#include <llvm/Analysis/ScalarEvolution.h>

#include "compiler/simd/analysis/shape_analysis.h"

namespace softwarp::compiler {

// Bounds on an index over all threads of a block and all iterations of the loops around it, as 64-bit values. They
// ignore wrapping: the index is congruent to a number between them, and equal to it if they fit the index's type.
struct Interval {
  Value* low;
  Value* high;
  Value* isSound;  // false if something on the way to them did not fit its type, and they mean nothing
};

// Writes the code that computes such bounds before a region runs, into a function with the region's parameters.
class IntervalWriter {
 public:
  IntervalWriter(IRBuilder<>& builder, const ShapeAnalysis& shapes, ScalarEvolution& evolution, const LaneLayout& lanes)
      : builder_(builder), shapes_(shapes), evolution_(evolution), lanes_(lanes) {}

  std::optional<Interval> boundsOf(Value* index);

  // Whether the bounds are sound and fit `type`, as signed or as unsigned numbers.
  Value* createFits(const Interval& bounds, Type* type, bool isSigned);

 private:
  std::optional<Interval> boundsOf(const SCEV* index);
  std::optional<Interval> compute(const SCEV* index);
  std::optional<Interval> ofRecurrence(const SCEVAddRecExpr& recurrence);
  std::optional<Interval> ofLeaf(Value* leaf);
  Value* both(Value* first, Value* second);
  Interval extreme(const SCEV& choice, ArrayRef<Interval> operands);
  Interval add(const Interval& first, const Interval& second);
  Interval multiply(const Interval& first, const Interval& second);
  Value* copyOfInvariant(Value* value);

  IRBuilder<>& builder_;
  const ShapeAnalysis& shapes_;
  ScalarEvolution& evolution_;
  const LaneLayout& lanes_;
  DenseMap<const SCEV*, std::optional<Interval>> known_;
  DenseMap<Value*, Value*> copies_;
};

}  // namespace softwarp::compiler
