#pragma once

#include <llvm/Transforms/Scalar/LoopPassManager.h>

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// `#pragma unroll` is tuned for a GPU. Vector code is several times as large, so a long copy only costs compile time
// and the instruction cache, unless it lets a thread's array live in registers. This keeps such loops rolled.
struct LimitUnroll : PassInfoMixin<LimitUnroll> {
  static PreservedAnalyses run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& analyses, LPMUpdater&);
};

}  // namespace softwarp::compiler
