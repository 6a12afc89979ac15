#pragma once

#include "compiler/simd/analysis/shape_analysis.h"

namespace softwarp::compiler {

// How much an address changes from one iteration of a loop to the next or, without a loop, with an index: by default
// from one block to the next. Wrapping is ignored, so the answer may guide a choice but proves nothing.
class Stride {
 public:
  Stride(IRBuilder<>& builder, const ShapeAnalysis& shapes, const Loop* loop, IndexRead index = {Index::Block, 0})
      : builder_(builder), shapes_(shapes), loop_(loop), index_(index) {}

  // Writes what it needs at the builder's position. Null if the change is not one uniform amount.
  Value* of(Value* value, unsigned depth = 0);

  // Whether the stride is that of a grid-stride loop, which never comes back to what it has read.
  bool spansGrid() const { return spansGrid_; }

 private:
  Value* widened(Value* value);
  Value* ofPhi(PHINode& phi);
  Value* ofStep(GetElementPtrInst& step, unsigned depth);

  IRBuilder<>& builder_;
  const ShapeAnalysis& shapes_;
  const Loop* loop_;
  IndexRead index_;
  bool spansGrid_ = false;
};

}  // namespace softwarp::compiler
