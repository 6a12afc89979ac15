#pragma once

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// The order in which divergent lanes take their turns, in both engines. Every edge but a loop's back edge leads
// forwards, and each loop, like the blocks that a block dominates, is a contiguous run. So lanes that always run the
// earliest block at which any of them stands reconverge as soon as they can.
std::vector<BasicBlock*> convergenceOrder(Function& function, const DominatorTree& dominators, const LoopInfo& loops);

}  // namespace softwarp::compiler
