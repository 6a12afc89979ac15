#include "compiler/support/block_order.h"

namespace softwarp::compiler {

std::vector<BasicBlock*> convergenceOrder(Function& function, const DominatorTree& dominators, const LoopInfo& loops) {
  // The dominator tree, except that a block hangs from the header of any loop that it follows, after that loop's own.
  struct Children {
    SmallVector<BasicBlock*, 2> inside, after;
  };
  DenseMap<BasicBlock*, Children> tree;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    if (block->isEntryBlock()) continue;
    BasicBlock* parent = dominators.getNode(block)->getIDom()->getBlock();
    const Loop* left = nullptr;
    for (const Loop* loop = loops.getLoopFor(parent); loop != nullptr && !loop->contains(block);
         loop = loop->getParentLoop()) {
      left = loop;
    }
    (left != nullptr ? tree[left->getHeader()].after : tree[parent].inside).push_back(block);
  }

  std::vector<BasicBlock*> order;
  SmallVector<BasicBlock*> stack = {&function.getEntryBlock()};
  while (!stack.empty()) {
    order.push_back(stack.pop_back_val());
    const Children& children = tree[order.back()];
    append_range(stack, reverse(children.after));
    append_range(stack, reverse(children.inside));
  }
  return order;
}

}  // namespace softwarp::compiler
