// A pointer that starts at `row + lane` and advances by a uniform step hides its lanes' order in a phi, and across a
// barrier it would be kept for every lane. Split, the start can be recomputed and the offset is one scalar.

#include <llvm/Analysis/Utils/Local.h>

#include "compiler/simd/analysis/shape_analysis.h"
#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

// The phi's next value, if that is the phi plus something uniform.
Instruction* uniformAdvance(PHINode& phi, const Loop& loop, const ShapeAnalysis& shapes) {
  auto* next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  if (next == nullptr || (!isa<GetElementPtrInst>(next) && next->getOpcode() != Instruction::Add)) return nullptr;
  const bool advances =
      count(next->operands(), &phi) == 1 && (next->getOperand(0) == &phi || !isa<GetElementPtrInst>(next)) &&
      all_of(next->operands(), [&](Value* operand) { return operand == &phi || shapes.shapeOf(operand).isUniform(); });
  return advances ? next : nullptr;
}

void split(PHINode& phi, Instruction& next, const Loop& loop) {
  const bool isPointer = phi.getType()->isPointerTy();
  IRBuilder<> builder(&phi);
  Type* type = isPointer ? builder.getInt64Ty() : phi.getType();
  Value* start = phi.getIncomingValueForBlock(loop.getLoopPreheader());
  const auto fromStart = [&](Value* offset) {
    return isPointer ? builder.CreatePtrAdd(start, offset) : builder.CreateAdd(start, offset);
  };
  PHINode* offset = builder.CreatePHI(type, 2, phi.getName() + ".offset");

  builder.SetInsertPoint(&next);
  Value* step = isPointer ? emitGEPOffset(&builder, phi.getDataLayout(), &next)
                          : next.getOperand(next.getOperand(0) == &phi ? 1 : 0);
  Value* nextOffset = builder.CreateAdd(offset, step);
  offset->addIncoming(Constant::getNullValue(type), loop.getLoopPreheader());
  offset->addIncoming(nextOffset, loop.getLoopLatch());
  replaceAndErase(&next, fromStart(nextOffset));

  builder.SetInsertPoint(loop.getHeader()->getFirstInsertionPt());
  replaceAndErase(&phi, fromStart(offset));
}

}  // namespace

void splitInductions(SimdKernel& kernel) {
  Function& function = kernel.function();
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  if (loops.empty()) return;
  const ShapeAnalysis shapes(function, nullptr);
  std::vector<std::tuple<PHINode*, Instruction*, const Loop*>> found;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    for (PHINode& phi : loop->getHeader()->phis()) {
      // Within a region the shapes follow a narrow counter through its phi, and it keeps its promise not to wrap.
      const bool worthwhile = function.getDataLayout().getTypeSizeInBits(phi.getType()) == 64 ||
                              any_of(loop->blocks(), [](BasicBlock* block) {
                                return any_of(*block, [](const Instruction& instruction) {
                                  return asWait(&instruction) && asWait(&instruction)->kind() == abi::Wait::Barrier;
                                });
                              });
      if (!worthwhile || shapes.shapeOf(&phi).isUniform()) continue;
      if (Instruction* next = uniformAdvance(phi, *loop, shapes)) found.emplace_back(&phi, next, loop);
    }
  }
  for (const auto& [phi, next, loop] : found) split(*phi, *next, *loop);
}

}  // namespace softwarp::compiler
