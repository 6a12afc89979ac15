#include "compiler/simd/analysis/schedule.h"

namespace softwarp::compiler {
namespace {

bool insert(BlockSet& set, unsigned block) {
  auto* position = lower_bound(set, block);
  if (position != set.end() && *position == block) return false;
  set.insert(position, block);
  return true;
}

}  // namespace

SmallVector<const Jump*, 4> Step::jumps() const {
  SmallVector<const Jump*, 4> all;
  for (const std::optional<Jump>* jump : {&skip, &split, &together[1], &together[0]}) {
    if (*jump) all.push_back(&**jump);
  }
  return all;
}

Schedule::Schedule(ArrayRef<BasicBlock*> order, const Branches& divergent, const Branches* tested)
    : blocks_(order), copies_(tested != nullptr) {
  for (const auto& [number, block] : enumerate(blocks_)) numbers_[block] = number;
  jumpFrom({.block = 0, .copy = 0}, blocks_.front());
  // A loop's header learns from its latch which exits may be pending, and is then planned again.
  while (!unplanned_.empty()) plan(stepAt_.at(unplanned_.extract(unplanned_.begin()).value()), divergent, tested);
  findOrder();
}

void Schedule::plan(unsigned index, const Branches& divergent, const Branches* tested) {
  Step step = steps_[index];
  BasicBlock* block = blocks_[step.block];
  const SmallVector<BasicBlock*, 2> targets(successors(block));
  const bool diverges = divergent.contains(block);
  if (!diverges || (step.hasAllLanes() && tested != nullptr && tested->contains(block))) {
    for (const auto& [number, target] : enumerate(targets)) step.together[number] = jumpFrom(step, target);
  }
  if (diverges) step.split = jumpFrom(step, targets);
  if (step.mayBeEmpty && !step.hasAllLanes()) step.skip = jumpFrom(step, {});
  steps_[index].together = step.together;
  steps_[index].split = step.split;
  steps_[index].skip = step.skip;
}

Jump Schedule::jumpFrom(const Step& from, ArrayRef<BasicBlock*> successors) {
  BlockSet occupied = from.pending;
  for (const BasicBlock* successor : successors) insert(occupied, numberOf(successor));
  const unsigned next = occupied.front();
  unsigned copy = 0;
  if (copies_ && occupied.size() > 1) copy = from.copy != 0 ? from.copy : from.block + 1;

  auto [entry, changed] = stepAt_.try_emplace({copy, next}, steps_.size());
  if (changed) steps_.push_back({.block = next, .copy = copy});
  Step& target = steps_[entry->second];
  for (const unsigned block : drop_begin(occupied)) changed |= insert(target.pending, block);
  const bool hasLanes = occupied.size() == 1 || (successors.size() == 1 && numberOf(successors.front()) == next);
  if (!hasLanes && !target.mayBeEmpty) changed = target.mayBeEmpty = true;
  if (changed) unplanned_.insert(entry->first);
  return {entry->second, occupied};
}

void Schedule::findOrder() {
  std::vector<bool> seen(steps_.size());
  SmallVector<std::pair<unsigned, SmallVector<const Jump*, 4>>> stack;
  const auto visit = [&](unsigned index) {
    if (seen[index]) return;
    seen[index] = true;
    stack.emplace_back(index, to_vector<4>(reverse(steps_[index].jumps())));
  };
  for (visit(0); !stack.empty();) {
    if (stack.back().second.empty()) {
      order_.push_back(stack.pop_back_val().first);
    } else {
      visit(stack.back().second.pop_back_val()->step);
    }
  }
  std::ranges::reverse(order_);
}

}  // namespace softwarp::compiler
