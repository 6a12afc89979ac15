
// A GPU hides memory latency behind other warps, so kernels jump about freely: a grid-stride loop by megabytes, a 2D
// block from row to row. A CPU's prefetcher follows few of those jumps, but their distance is known here. And output
// that the kernel never reads need not be fetched before it is overwritten.

#include <llvm/Analysis/ScopedNoAliasAA.h>

#include "compiler/simd/analysis/shape_analysis.h"
#include "compiler/simd/passes.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

using namespace PatternMatch;

constexpr int64_t kPageBytes = 4096;
constexpr int64_t kIterationsAhead = 2;
constexpr int64_t kBytesAhead = 256;
constexpr unsigned kDepthLimit = 12;

bool isInBuffer(const Instruction& access) {
  return !isCommunication(access) && !isa<GlobalVariable>(getUnderlyingObject(getLoadStorePointerOperand(&access), 0));
}

bool dependsOnGridSize(const Value* value, unsigned depth = 0) {
  if (const auto read = asIndexRead(value)) return read->index == Index::GridSize;
  return isa<BinaryOperator, CastInst>(value) && depth < kDepthLimit &&
         any_of(
             cast<User>(value)->operand_values(),
             [&](const Value* operand) { return dependsOnGridSize(operand, depth + 1); });
}

// How much an address changes from one iteration of a loop to the next or, without a loop, from one block to the next.
// Wrapping is ignored, since a wrong prefetch is harmless.
class Stride {
 public:
  Stride(IRBuilder<>& builder, const ShapeAnalysis& shapes, const Loop* loop)
      : builder_(builder), shapes_(shapes), loop_(loop) {}

  // Null if that is not one uniform amount.
  Value* of(Value* value, unsigned depth = 0) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || (loop_ != nullptr && !loop_->contains(instruction))) return builder_.getInt64(0);
    if (const auto read = asIndexRead(value); read && loop_ == nullptr)
      return builder_.getInt64(read->index == Index::Block && read->dimension == 0);
    if (depth == kDepthLimit) return nullptr;
    if (auto* phi = dyn_cast<PHINode>(value)) return ofPhi(*phi, depth);
    if (isa<CastInst>(value)) return of(instruction->getOperand(0), depth + 1);
    if (auto* step = dyn_cast<GetElementPtrInst>(value)) return ofStep(*step, depth + 1);

    const auto strides =
        map_to_vector(instruction->operand_values(), [&](Value* operand) { return of(operand, depth + 1); });
    if (is_contained(strides, nullptr)) return nullptr;
    if (all_of(strides, isZero)) return builder_.getInt64(0);
    if (match(value, m_AddLike(m_Value(), m_Value()))) return builder_.CreateAdd(strides[0], strides[1]);
    if (match(value, m_Sub(m_Value(), m_Value()))) return builder_.CreateSub(strides[0], strides[1]);
    if (const APInt* count = nullptr; match(value, m_Shl(m_Value(), m_APInt(count))))
      return builder_.CreateShl(strides[0], count->getZExtValue());
    if (instruction->getOpcode() != Instruction::Mul) return nullptr;
    const unsigned fixed = isZero(strides[0]) ? 0 : 1;
    Value* factor = isZero(strides[fixed]) ? widened(instruction->getOperand(fixed)) : nullptr;
    return factor != nullptr ? builder_.CreateMul(strides[1 - fixed], factor) : nullptr;
  }

  // Whether the stride is that of a grid-stride loop, which never comes back to what it has read.
  bool spansGrid() const { return spansGrid_; }

 private:
  static bool isZero(Value* value) { return match(value, m_Zero()); }

  Value* widened(Value* value) {
    spansGrid_ |= dependsOnGridSize(value);
    return shapes_.shapeOf(value).isUniform() ? builder_.CreateSExt(value, builder_.getInt64Ty()) : nullptr;
  }

  Value* ofPhi(PHINode& phi, unsigned depth) {
    const Loop* own = shapes_.loops().getLoopFor(phi.getParent());
    if (own == nullptr || own->getHeader() != phi.getParent()) return nullptr;
    if (own != loop_) return of(phi.getIncomingValueForBlock(own->getLoopPreheader()), depth + 1);
    Value* step = nullptr;
    const bool advances =
        match(phi.getIncomingValueForBlock(own->getLoopLatch()), m_c_Add(m_Specific(&phi), m_Value(step)));
    return advances && own->isLoopInvariant(step) ? widened(step) : nullptr;
  }

  Value* ofStep(GetElementPtrInst& step, unsigned depth) {
    SmallMapVector<Value*, APInt, 4> indices;
    APInt constant(64, 0);
    Value* total =
        step.collectOffset(step.getDataLayout(), 64, indices, constant) ? of(step.getPointerOperand(), depth) : nullptr;
    for (const auto& [index, scale] : indices) {
      Value* own = of(index, depth);
      if (total == nullptr || own == nullptr) return nullptr;
      total = builder_.CreateAdd(total, builder_.CreateMul(own, builder_.getInt(scale)));
    }
    return total;
  }

  IRBuilder<>& builder_;
  const ShapeAnalysis& shapes_;
  const Loop* loop_;
  bool spansGrid_ = false;
};

// How far ahead of an access to prefetch; null if the processor will do as well.
Value* distanceAhead(IRBuilder<>& builder, Instruction& access, const ShapeAnalysis& shapes, const SimdKernel& kernel) {
  const bool exceedsCache = kernel.variant.facts.exceedsCache;
  Value* pointer = getLoadStorePointerOperand(&access);
  if (const Loop* loop = shapes.loops().getLoopFor(access.getParent())) {
    Stride strides(builder, shapes, loop);
    Value* stride = strides.of(pointer);
    if (!exceedsCache && !strides.spansGrid()) return nullptr;
    const auto* known = dyn_cast_or_null<ConstantInt>(stride);
    if (stride == nullptr || (known != nullptr && std::abs(known->getSExtValue()) < kPageBytes)) return nullptr;
    return builder.CreateMul(stride, builder.getInt64(kIterationsAhead));
  }
  const auto* stride = dyn_cast_or_null<ConstantInt>(Stride(builder, shapes, nullptr).of(pointer));
  if (!exceedsCache || kernel.lanes.size[1] == 1 || stride == nullptr || stride->getSExtValue() <= 0) return nullptr;
  return builder.getInt64(alignTo(kBytesAhead, stride->getSExtValue()));
}

void addPrefetches(Function& body, const SimdKernel& kernel) {
  const ShapeAnalysis shapes(body, nullptr);
  for (Instruction* access : collect(body)) {
    if (!isa<LoadInst, StoreInst>(access) || !isInBuffer(*access) || access->hasMetadata(kStreamingMark)) continue;
    IRBuilder<> builder(access);
    if (Value* ahead = distanceAhead(builder, *access, shapes, kernel)) {
      Value* pointer = builder.CreatePtrAdd(getLoadStorePointerOperand(access), ahead);
      builder.CreateIntrinsic(Intrinsic::prefetch, builder.getPtrTy(),
                              {pointer, builder.getInt32(0), builder.getInt32(3), builder.getInt32(1)});
    }
  }
}

}  // namespace

// Such stores are not ordered with others, so the kernel must not be one whose threads signal to each other.
void markStreamingStores(SimdKernel& kernel) {
  Function& function = kernel.function();
  const auto signals = [](const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return isa<FenceInst>(instruction) || isCommunication(instruction) ||
           (call != nullptr && !isa<IntrinsicInst>(call) && !calleeName(call).starts_with("softwarp."));
  };
  if (!kernel.variant.facts.exceedsCache || any_of(instructions(function), signals)) return;
  const std::vector<LoadInst*> loads = collect<LoadInst>(function);
  for (StoreInst* store : collect<StoreInst>(function)) {
    const auto mayRead = [&](const LoadInst* load) {
      return isInBuffer(*load) &&
             ScopedNoAliasAAResult::mayAliasInScopes(store->getMetadata(LLVMContext::MD_alias_scope),
                                                     load->getMetadata(LLVMContext::MD_noalias));
    };
    if (!isInBuffer(*store) || any_of(loads, mayRead)) continue;
    store->setMetadata(kStreamingMark, MDNode::get(function.getContext(), {}));
    kernel.streams = true;
  }
}

void addPrefetches(SimdKernel& kernel) {
  for (Region& region : kernel.regions) {
    const Version& usual = *region.versions().back();
    if (!usual.isRare && usual.tile.lanes() > 1) addPrefetches(*usual.body, kernel);
  }
}

}  // namespace softwarp::compiler
