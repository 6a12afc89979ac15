#include "compiler/simd/analysis/stride.h"

namespace softwarp::compiler {
namespace {

using namespace PatternMatch;

constexpr unsigned kDepthLimit = 10;

bool isZero(Value* value) { return match(value, m_Zero()); }

bool dependsOnGridSize(const Value* value, unsigned depth = 0) {
  if (const auto read = asIndexRead(value)) return read->index == Index::GridSize;
  return isa<BinaryOperator, CastInst>(value) && depth < kDepthLimit &&
         any_of(
             cast<User>(value)->operand_values(),
             [&](const Value* operand) { return dependsOnGridSize(operand, depth + 1); });
}

}  // namespace

Value* Stride::of(Value* value, unsigned depth) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || (loop_ != nullptr && !loop_->contains(instruction))) return builder_.getInt64(0);
  if (const auto read = asIndexRead(value))
    return builder_.getInt64(loop_ == nullptr && read->index == index_.index && read->dimension == index_.dimension);
  if (depth == kDepthLimit) return nullptr;
  if (auto* phi = dyn_cast<PHINode>(value)) return ofPhi(*phi);
  if (isa<CastInst>(value)) return of(instruction->getOperand(0), depth + 1);
  if (auto* step = dyn_cast<GetElementPtrInst>(value)) return ofStep(*step, depth + 1);

  SmallVector<Value*, 2> strides;
  for (Value* operand : instruction->operand_values()) {
    if (strides.emplace_back(of(operand, depth + 1)) == nullptr) return nullptr;
  }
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

Value* Stride::widened(Value* value) {
  spansGrid_ |= dependsOnGridSize(value);
  return shapes_.shapeOf(value).isUniform() ? builder_.CreateSExtOrTrunc(value, builder_.getInt64Ty()) : nullptr;
}

Value* Stride::ofPhi(PHINode& phi) {
  if (index_.index == Index::Lane && shapes_.shapeOf(&phi).isUniform()) return builder_.getInt64(0);
  const Loop* own = shapes_.loops().getLoopFor(phi.getParent());
  if (own == nullptr || own->getHeader() != phi.getParent() || own != loop_) return nullptr;
  Value* step = nullptr;
  const bool advances =
      match(phi.getIncomingValueForBlock(own->getLoopLatch()), m_c_Add(m_Specific(&phi), m_Value(step)));
  return advances && own->isLoopInvariant(step) ? widened(step) : nullptr;
}

Value* Stride::ofStep(GetElementPtrInst& step, unsigned depth) {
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

}  // namespace softwarp::compiler
