// A GPU thread has 255 registers, and a kernel may use 64 of them for an 8x8 tile of sums that it updates in turn. On
// 32 vector registers, each update would be a load and a store. Where a block holds more values than there are
// registers, its results are finished one at a time instead: each instruction moves down to just before its first use.

#include "compiler/simd/analysis/pressure.h"
#include "compiler/simd/crossing.h"

namespace softwarp::compiler {
namespace {

const Value* variableOf(const Instruction& access) {
  const Value* pointer = getLoadStorePointerOperand(&access);
  const Value* object = pointer != nullptr && !isCommunication(access) ? getUnderlyingObject(pointer) : nullptr;
  return isa_and_nonnull<GlobalVariable>(object) ? object : nullptr;
}

bool mayOverwrite(const Instruction& effect, const LoadInst& load) {
  const Value* written = variableOf(effect);
  const Value* read = variableOf(load);
  // No pointer of the kernel's own leads into these.
  if (isIndexedByLane(written) || isIndexedByLane(read)) return written == read;
  return written == nullptr || read == nullptr || written == read;
}

std::vector<Instruction*> demandOrder(BasicBlock& block) {
  SetVector<Instruction*> placed;
  const auto place = [&](Instruction* root) {
    SmallVector<Instruction*> stack = {root};
    while (!stack.empty()) {
      // The last operand first: that of a multiply-add is the sum so far.
      const auto operands = reverse(stack.back()->operand_values());
      const auto missing = find_if(operands, [&](Value* operand) {
        auto* source = dyn_cast<Instruction>(operand);
        return source != nullptr && source->getParent() == &block && !isa<PHINode>(source) && !placed.contains(source);
      });
      if (missing != operands.end()) {
        stack.push_back(cast<Instruction>(*missing));
      } else {
        placed.insert(stack.pop_back_val());
      }
    }
  };

  SmallVector<Instruction*> loads;
  SmallVector<Instruction*> liveOut;
  for (Instruction& instruction : make_range(block.getFirstNonPHIIt(), block.getTerminator()->getIterator())) {
    if (instruction.mayHaveSideEffects() || (instruction.mayReadFromMemory() && !isa<LoadInst>(instruction))) {
      erase_if(loads, [&](Instruction* load) { return placed.contains(load); });
      for (Value* operand : instruction.operand_values()) {
        if (isa<Instruction>(operand) && cast<Instruction>(operand)->getParent() == &block && !isa<PHINode>(operand))
          place(cast<Instruction>(operand));
      }
      for (Instruction* load : loads) {
        if (mayOverwrite(instruction, *cast<LoadInst>(load))) place(load);
      }
      place(&instruction);
      continue;
    }
    if (isa<LoadInst>(instruction)) loads.push_back(&instruction);
    const auto isElsewhere = [&](const User* user) {
      return isa<PHINode>(user) || cast<Instruction>(user)->getParent() != &block;
    };
    if (instruction.use_empty() || any_of(instruction.users(), isElsewhere)) liveOut.push_back(&instruction);
  }
  for_each(liveOut, place);
  place(block.getTerminator());
  return {placed.begin(), placed.end()};
}

void reorder(Function& body, const Target& target) {
  const ShapeAnalysis shapes(body, nullptr);
  for (BasicBlock* block : shapes.order()) {
    if (peakPressure(block, shapes) <= target.vectorRegisters()) continue;
    for (Instruction* instruction : demandOrder(*block)) instruction->moveBefore(*block, block->end());
  }
}

}  // namespace

void reorderForRegisters(SimdKernel& kernel) {
  for (Region& region : kernel.regions) {
    for (const Version* version : region.versions()) reorder(*version->body, kernel.variant.target);
  }
}

}  // namespace softwarp::compiler
