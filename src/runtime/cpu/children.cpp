#include "runtime/cpu/children.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "runtime/cpu/scheduler.h"

namespace softwarp::runtime::cpu {
namespace {

// An item is the children of one block.
class Families final : public Work {
 public:
  explicit Families(std::vector<std::vector<Child>> families) : families_(std::move(families)) {}

  void run(Executor& executor, Supply& supply) noexcept override {
    for (ItemRange range; !(range = supply.take()).empty();) {
      for (uint64_t index = range.begin; index < range.end; ++index) runChildren(executor, std::move(families_[index]));
    }
  }

  std::vector<Child> operator()(Executor& executor) {
    Pace unknown;
    executor.scheduler.spread(executor, {*this, families_.size(), unknown});
    return {};
  }

 private:
  std::vector<std::vector<Child>> families_;
};

// The agenda is a stack, so chains of launches as long as any loop need no recursion.
void putOnAgenda(std::vector<Child>& agenda, std::vector<Child> children) {
  std::map<uint64_t, std::vector<Child>> byBlock;
  std::vector<Child> tails;
  for (Child& child : children) (child.isTail ? tails : byBlock[child.block]).push_back(std::move(child));
  const auto push = [&](std::vector<Child>& inOrder) {
    std::move(inOrder.rbegin(), inOrder.rend(), std::back_inserter(agenda));
  };
  push(tails);
  if (byBlock.size() == 1) {
    push(byBlock.begin()->second);
  } else if (!byBlock.empty()) {
    std::vector<std::vector<Child>> families;
    for (auto& [block, family] : byBlock) families.push_back(std::move(family));
    agenda.push_back({0, false, Families(std::move(families))});
  }
}

}  // namespace

void ChildList::add(Child child) {
  const std::lock_guard lock(mutex_);
  children_.push_back(std::move(child));
}

std::vector<Child> ChildList::takeOf(uint64_t block) {
  const std::lock_guard lock(mutex_);
  std::vector<Child> taken;
  for (Child& child : std::exchange(children_, {})) {
    (child.block == block && !child.isTail ? taken : children_).push_back(std::move(child));
  }
  return taken;
}

void runChildren(Executor& executor, std::vector<Child> children) {
  std::vector<Child> agenda;
  putOnAgenda(agenda, std::move(children));
  while (!agenda.empty()) {
    const Child next = std::move(agenda.back());
    agenda.pop_back();
    putOnAgenda(agenda, next.run(executor));
  }
}

}  // namespace softwarp::runtime::cpu
