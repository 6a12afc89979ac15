// Partial linearization (Moll and Hack, PLDI 2018): the order in which vector code visits a function's blocks.
//
// Lanes that part at a divergent branch cannot both be followed. The chunk goes on to the earliest block at which any
// lane stands, and the other blocks are *pending*. A uniform branch stays a branch. Where nothing is pending, every
// lane is present and needs no mask, so a block can have a copy for that case and others for after a divergence.
#pragma once

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// Numbers in convergence order, ascending.
using BlockSet = SmallVector<unsigned, 4>;

struct Jump {
  unsigned step;
  BlockSet occupied;  // the blocks at which lanes may stand as it is taken; no lane is at any other
};

// One copy of one block.
struct Step {
  unsigned block;
  unsigned copy;
  BlockSet pending = {};
  bool mayBeEmpty = false;
  std::optional<Jump> skip = {};                     // if no lane is here
  std::array<std::optional<Jump>, 2> together = {};  // if all the lanes here take that successor
  std::optional<Jump> split = {};                    // otherwise

  bool hasAllLanes() const { return pending.empty(); }
  SmallVector<const Jump*, 4> jumps() const;
};

class Schedule {
 public:
  using Branches = DenseSet<const BasicBlock*>;

  // Without `tested`, each block has one step. With it, code after a divergence is a copy, and at those of the
  // divergent branches the lanes stay in the unmasked code for as long as they agree.
  Schedule(ArrayRef<BasicBlock*> order, const Branches& divergent, const Branches* tested = nullptr);

  BasicBlock* block(unsigned number) const { return blocks_[number]; }
  unsigned numberOf(const BasicBlock* block) const { return numbers_.lookup(block); }
  const Step& step(unsigned index) const { return steps_[index]; }

  // The steps that can be reached, each after all that lead to it other than round a loop.
  const std::vector<unsigned>& order() const { return order_; }

  // Whether lanes may already stand at `successor` when the step sends more there.
  bool joins(const Step& step, const BasicBlock* successor) const {
    return is_contained(step.pending, numberOf(successor));
  }

 private:
  void plan(unsigned index, const Branches& divergent, const Branches* tested);
  Jump jumpFrom(const Step& from, ArrayRef<BasicBlock*> successors);
  void findOrder();

  std::vector<BasicBlock*> blocks_;
  DenseMap<const BasicBlock*, unsigned> numbers_;
  bool copies_;
  std::vector<Step> steps_;
  std::map<std::pair<unsigned, unsigned>, unsigned> stepAt_;  // by copy and block
  std::set<std::pair<unsigned, unsigned>> unplanned_;
  std::vector<unsigned> order_;
};

}  // namespace softwarp::compiler
