#include "compiler/support/builtins.h"
#include "compiler/threads/passes.h"

namespace softwarp::compiler {
namespace {

bool observesLockstep(const Instruction& instruction) {
  const auto wait = asWait(&instruction);
  return isCommunication(instruction) || (wait && wait->kind() == abi::Wait::ActiveMask);
}

void convergeBefore(Instruction* instruction) {
  IRBuilder<> builder(instruction);
  createWait(builder, abi::Wait::Converge);
}

}  // namespace

void addConvergencePoints(Variant& variant) {
  for (Function* function : definedFunctions(*variant.module)) {
    const DominatorTree dominators(*function);
    const LoopInfo loops(dominators);
    SetVector<const Loop*> lockstepLoops;
    for (Instruction* instruction : collect(*function)) {
      if (!observesLockstep(*instruction)) continue;
      if (isCommunication(*instruction)) convergeBefore(instruction);
      for (const Loop* loop = loops.getLoopFor(instruction->getParent()); loop != nullptr;
           loop = loop->getParentLoop()) {
        lockstepLoops.insert(loop);
      }
    }
    // Without this, a lane that skips the rest of an iteration would run ahead into the next.
    for (const Loop* loop : lockstepLoops) {
      SmallVector<BasicBlock*> latches;
      loop->getLoopLatches(latches);
      for (BasicBlock* latch : latches) convergeBefore(latch->getTerminator());
    }
  }
}

}  // namespace softwarp::compiler
