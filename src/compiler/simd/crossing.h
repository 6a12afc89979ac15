#pragma once

#include "compiler/simd/passes.h"

namespace softwarp::compiler {

// A cut once its block has been split: lanes stop at the end of `before` and resume at the start of `after`.
struct CutEdge {
  BasicBlock* before;
  BasicBlock* after;
  bool isAlignedBarrier;
};

// `softwarp.restore.N()` stands for the value of block variable N when the region starts.
std::optional<unsigned> restoredVariable(const Value* value);
void createSave(IRBuilderBase& builder, unsigned variable, Value* value);

GlobalVariable* allocateLaneArray(const SimdKernel& kernel, const Twine& name, Type* type);

// The running lane's element of an array in the frame.
Value* createLaneElement(IRBuilderBase& builder, const SimdKernel& kernel, GlobalVariable* array, Type* type);

// Makes the code after each cut independent of every value from before it. A value is recomputed if that is cheap,
// kept once if it is the same for the whole block, and otherwise kept for each lane. Leaves local variables to promote.
void carryValuesAcross(SimdKernel& kernel, ArrayRef<CutEdge> cuts);

// Whether `object` is one of the arrays that only createLaneElement indexes: a kept value's, or one of abi::Lanes.
bool isIndexedByLane(const Value* object);

// Drops the saves that write back what the region has restored and not changed.
void dropRedundantSaves(Function& region);

// Moves each restore down to the block that needs it, such as the one after the last round of a loop.
void sinkRestores(Function& region);

}  // namespace softwarp::compiler
