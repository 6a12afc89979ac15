// A thread in a grid-stride loop waits for each load before it starts the next. Neither LLVM nor NVIDIA's compilers
// unroll such a loop, since its trip count takes a division and its index may wrap. This needs no count:
//
//     while (i + 8 * step < end) { 8 copies of the body; }
//     the same for 4 and 2
//     the loop as it was, for the rest
//
// It also serves a loop over a row of a sparse matrix, which ends where memory says: the halving steps suit short rows.

#include <llvm/Transforms/Utils/LoopUtils.h>

#include "compiler/nvptx/passes.h"
#include "compiler/program/globals.h"
#include "compiler/support/cloning.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {
namespace {

using namespace PatternMatch;

constexpr unsigned kMostCopies = 8;
constexpr unsigned kMostInstructions = 400;

// The loop goes on while `index + step < end`.
struct StridedLoop {
  Loop* loop;
  PHINode* index;
  Value* step;
  Value* end;
};

std::optional<StridedLoop> asStrided(Loop& loop) {
  ICmpInst* test = loop.getLatchCmpInst();
  if (test == nullptr || !loop.isInnermost() || loop.getExitingBlock() != loop.getLoopLatch()) return std::nullopt;
  const bool continuesIfTrue = loop.getLoopLatch()->getTerminator()->getSuccessor(0) == loop.getHeader();
  CmpInst::Predicate order = continuesIfTrue ? test->getPredicate() : test->getInversePredicate();
  Value* next = test->getOperand(0);
  Value* end = test->getOperand(1);
  if (loop.isLoopInvariant(next)) {
    std::swap(next, end);
    order = CmpInst::getSwappedPredicate(order);
  }
  // `int i` against a `size_t` limit.
  Value* narrow = next;
  match(next, m_ZExtOrSExt(m_Value(narrow)));
  for (PHINode& index : loop.getHeader()->phis()) {
    Value* step = nullptr;
    if (index.getIncomingValueForBlock(loop.getLoopLatch()) == narrow && ICmpInst::isLT(order) &&
        match(narrow, m_c_Add(m_Specific(&index), m_Value(step))) && loop.isLoopInvariant(step) &&
        loop.isLoopInvariant(end) && (!isa<Constant>(step) || isa<LoadInst>(end)))
      return StridedLoop{&loop, &index, step, end};
  }
  return std::nullopt;
}

unsigned copiesFor(const Loop& loop) {
  unsigned size = 0;
  bool loads = false;
  for (const BasicBlock* block : loop.blocks()) {
    size += block->size();
    for (const Instruction& instruction : *block) {
      const auto* call = dyn_cast<CallBase>(&instruction);
      if (instruction.isVolatile() || (call != nullptr && (call->isConvergent() || !isa<IntrinsicInst>(call))))
        return 1;
      const auto* load = dyn_cast<LoadInst>(&instruction);
      loads |= load != nullptr && load->getPointerAddressSpace() <= kGlobalSpace;
    }
  }
  const bool isWanted = loads && (hasUnrollTransformation(&loop) & TM_Force) == 0;
  return isWanted ? bit_floor(std::clamp(kMostInstructions / size, 1U, kMostCopies)) : 1;
}

// An index from 0 up to this has more than `copies` steps to go. It is 0 unless all is positive in the index's type,
// where no comparison or extension depends on its sign.
Value* createLimit(IRBuilder<>& builder, const StridedLoop& strided, unsigned copies) {
  Type* type = strided.index->getType();
  const uint64_t largest = maxIntN(type->getIntegerBitWidth());
  const auto isAtMost = [&](Value* value, uint64_t most) {
    return builder.CreateICmpULE(builder.CreateFreeze(value), ConstantInt::get(value->getType(), most));
  };
  Value* limit = builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, builder.CreateTrunc(strided.end, type),
                                               builder.CreateMul(strided.step, ConstantInt::get(type, copies)));
  return builder.CreateSelect(
      builder.CreateAnd(isAtMost(strided.end, largest), isAtMost(strided.step, largest / copies)), limit,
      Constant::getNullValue(type));
}

void unroll(const StridedLoop& strided, unsigned count) {
  const Loop& loop = *strided.loop;
  BasicBlock* preheader = loop.getLoopPreheader();
  BasicBlock* header = loop.getHeader();
  Function& function = *header->getParent();
  IRBuilder<> builder(preheader->getTerminator());
  Value* limit = createLimit(builder, strided, count);

  BasicBlock* test = SplitBlock(preheader, preheader->getTerminator());
  builder.SetInsertPoint(test->getTerminator());
  const auto carried = to_vector(make_pointer_range(header->phis()));
  SmallVector<Value*> values;
  for (PHINode* phi : carried) {
    PHINode* outer = builder.CreatePHI(phi->getType(), 2);
    outer->addIncoming(phi->getIncomingValueForBlock(test), preheader);
    phi->setIncomingValueForBlock(test, outer);
    values.push_back(outer);
  }
  BranchInst* pending =
      builder.CreateCondBr(builder.CreateICmpULT(strided.index->getIncomingValueForBlock(test), limit), test, header);
  pending->getNextNode()->eraseFromParent();

  for (unsigned copy = 0; copy < count; ++copy) {
    ValueToValueMapTy copies;
    pending->setSuccessor(0, cloneBlocks(loop.getBlocks(), copies, function).front());
    for (const auto& [phi, value] : zip(carried, values)) replaceAndErase(cast<PHINode>(copies[phi]), value);
    for (const auto& [phi, value] : zip(carried, values)) {
      Value* next = phi->getIncomingValueForBlock(loop.getLoopLatch());
      value = copies.count(next) != 0 ? static_cast<Value*>(copies[next]) : next;
    }
    pending = BranchInst::Create(test);
    ReplaceInstWithInst(cast<BasicBlock>(copies[loop.getLoopLatch()])->getTerminator(), pending);
  }
  for (const auto& [outer, value] : zip(test->phis(), values)) outer.addIncoming(value, pending->getParent());
  keepRolled(*pending);
  SplitEdge(test, header);
}

}  // namespace

void unrollStridedLoops(Variant& variant) {
  Function& kernel = *variant.kernel;
  runLlvmPasses(kernel, variant.target, "loop-simplify,lcssa");
  const LoopInfo loops{DominatorTree(kernel)};
  for (Loop* loop : loops.getLoopsInPreorder()) {
    const auto strided = loop->isLoopSimplifyForm() ? asStrided(*loop) : std::nullopt;
    for (unsigned copies = strided ? copiesFor(*loop) : 1; copies > 1; copies /= 2) unroll(*strided, copies);
  }
}

}  // namespace softwarp::compiler
