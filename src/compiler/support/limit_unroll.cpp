#include "compiler/support/limit_unroll.h"

#include <llvm/Analysis/ScalarEvolution.h>

namespace softwarp::compiler {
namespace {

constexpr uint64_t kMostUnrolledInstructions = 2000;

bool indexesOwnArray(const Instruction& instruction) {
  const Value* pointer = getLoadStorePointerOperand(&instruction);
  return pointer != nullptr && isa<AllocaInst>(getUnderlyingObject(pointer));
}

}  // namespace

PreservedAnalyses LimitUnroll::run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& analyses,
                                   LPMUpdater&) {
  uint64_t size = 0;
  for (const BasicBlock* block : loop.blocks()) {
    if (any_of(*block, indexesOwnArray)) return PreservedAnalyses::all();
    size += block->size();
  }
  if (size * analyses.SE.getSmallConstantTripCount(&loop) > kMostUnrolledInstructions) loop.setLoopAlreadyUnrolled();
  return PreservedAnalyses::all();
}

}  // namespace softwarp::compiler
