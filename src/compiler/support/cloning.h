#pragma once

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// Copies of the blocks, at the end of `function`, which use each other's values.
inline SmallVector<BasicBlock*> cloneBlocks(ArrayRef<BasicBlock*> blocks, ValueToValueMapTy& copies,
                                            Function& function) {
  SmallVector<BasicBlock*> clones = map_to_vector(blocks, [&](BasicBlock* block) {
    return cast<BasicBlock>(copies[block] = CloneBasicBlock(block, copies, "", &function));
  });
  remapInstructionsInBlocks(clones, copies);
  return clones;
}

// Asks that the loop with this back edge not be unrolled.
inline void keepRolled(BranchInst& backEdge) {
  LLVMContext& context = backEdge.getContext();
  MDNode* loop =
      MDNode::getDistinct(context, {nullptr, MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"))});
  loop->replaceOperandWith(0, loop);
  backEdge.setMetadata(LLVMContext::MD_loop, loop);
}

}  // namespace softwarp::compiler
