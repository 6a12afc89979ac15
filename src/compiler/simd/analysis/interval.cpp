#include "compiler/simd/analysis/interval.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

namespace softwarp::compiler {
namespace {

// Whatever is multiplied, or is 64 bits wide to begin with, must lie within this, so that no bound can overflow.
constexpr unsigned kFactorBits = 32;
constexpr unsigned kTermBits = 52;

}  // namespace

std::optional<Interval> IntervalWriter::boundsOf(Value* index) {
  const bool isIndex = index->getType()->isIntegerTy(32) || index->getType()->isIntegerTy(64);
  return isIndex ? boundsOf(evolution_.getSCEV(index)) : std::nullopt;
}

// A constant false stays in sight.
Value* IntervalWriter::both(Value* first, Value* second) {
  if (isa<Constant>(second)) std::swap(first, second);
  if (const auto* known = dyn_cast<ConstantInt>(first)) return known->isOne() ? second : first;
  return builder_.CreateAnd(first, second);
}

Value* IntervalWriter::createFits(const Interval& bounds, Type* type, bool isSigned) {
  const unsigned bits = std::min(type->getIntegerBitWidth(), 63U);
  return both(bounds.isSound,
              both(builder_.CreateICmpSGE(bounds.low, builder_.getInt64(isSigned ? minIntN(bits) : 0)),
                   builder_.CreateICmpSLE(bounds.high, builder_.getInt64(isSigned ? maxIntN(bits) : maxUIntN(bits)))));
}

std::optional<Interval> IntervalWriter::boundsOf(const SCEV* index) {
  if (const auto known = known_.find(index); known != known_.end()) return known->second;
  const std::optional<Interval> bounds = index->getType()->isIntegerTy() ? compute(index) : std::nullopt;
  return known_[index] = bounds;
}

std::optional<Interval> IntervalWriter::compute(const SCEV* index) {
  if (const auto* constant = dyn_cast<SCEVConstant>(index)) {
    if (!constant->getAPInt().isSignedIntN(kTermBits)) return std::nullopt;
    Value* value = builder_.getInt64(constant->getAPInt().getSExtValue());
    return Interval{value, value, builder_.getTrue()};
  }
  if (const auto* leaf = dyn_cast<SCEVUnknown>(index)) return ofLeaf(leaf->getValue());
  if (const auto* recurrence = dyn_cast<SCEVAddRecExpr>(index)) return ofRecurrence(*recurrence);
  if (!isa<SCEVAddExpr, SCEVMulExpr, SCEVZeroExtendExpr, SCEVSignExtendExpr, SCEVTruncateExpr, SCEVUDivExpr,
           SCEVMinMaxExpr>(index))
    return std::nullopt;

  // `threadIdx.x % 16`.
  if (isa<SCEVZeroExtendExpr>(index) && index->operands().front()->getType()->getIntegerBitWidth() < 32) {
    return Interval{builder_.getInt64(0),
                    builder_.getInt64(maxUIntN(index->operands().front()->getType()->getIntegerBitWidth())),
                    builder_.getTrue()};
  }

  SmallVector<Interval> operands;
  for (const SCEV* operand : index->operands()) {
    const auto bounds = boundsOf(operand);
    if (!bounds) return std::nullopt;
    operands.push_back(*bounds);
  }
  if (isa<SCEVMinMaxExpr>(index)) return extreme(*index, operands);
  Interval result = operands.front();
  if (isa<SCEVZeroExtendExpr, SCEVSignExtendExpr, SCEVUDivExpr>(index)) {
    result.isSound = createFits(result, index->operands().front()->getType(), isa<SCEVSignExtendExpr>(index));
  }
  if (isa<SCEVUDivExpr>(index)) {
    auto* divisor = dyn_cast<ConstantInt>(operands.back().low);
    if (divisor == nullptr || divisor != operands.back().high || divisor->getSExtValue() <= 0) return std::nullopt;
    return Interval{builder_.CreateUDiv(result.low, divisor), builder_.CreateUDiv(result.high, divisor),
                    result.isSound};
  }
  for (const Interval& operand : drop_begin(operands)) {
    result = isa<SCEVMulExpr>(index) ? multiply(result, operand) : add(result, operand);
  }
  return result;
}

Interval IntervalWriter::extreme(const SCEV& choice, ArrayRef<Interval> operands) {
  const Intrinsic::ID pick = isa<SCEVSMaxExpr, SCEVUMaxExpr>(choice) ? Intrinsic::smax : Intrinsic::smin;
  Interval result = operands.front();
  for (const Interval& operand : operands) {
    result = {builder_.CreateBinaryIntrinsic(pick, result.low, operand.low),
              builder_.CreateBinaryIntrinsic(pick, result.high, operand.high),
              both(result.isSound, createFits(operand, choice.getType(), isa<SCEVSMaxExpr, SCEVSMinExpr>(choice)))};
  }
  return result;
}

Interval IntervalWriter::add(const Interval& first, const Interval& second) {
  return {builder_.CreateAdd(first.low, second.low), builder_.CreateAdd(first.high, second.high),
          both(first.isSound, second.isSound)};
}

Interval IntervalWriter::multiply(const Interval& first, const Interval& second) {
  const auto* scale = first.low == first.high ? dyn_cast<ConstantInt>(first.low) : nullptr;
  // Without a constant factor, the ends multiply to the ends only if nothing is negative.
  Type* factors = builder_.getIntNTy(scale != nullptr ? kFactorBits : kFactorBits - 1);
  Interval product = {
      builder_.CreateMul(first.low, second.low), builder_.CreateMul(first.high, second.high),
      both(createFits(first, factors, scale != nullptr), createFits(second, factors, scale != nullptr))};
  if (scale != nullptr && scale->isNegative()) std::swap(product.low, product.high);
  if (scale == nullptr || !scale->getValue().isSignedIntN(kTermBits - kFactorBits))
    product.isSound = createFits(product, builder_.getIntNTy(kTermBits), true);
  return product;
}

std::optional<Interval> IntervalWriter::ofRecurrence(const SCEVAddRecExpr& recurrence) {
  const SCEV* count = evolution_.getSymbolicMaxBackedgeTakenCount(recurrence.getLoop());
  if (!recurrence.isAffine() || isa<SCEVCouldNotCompute>(count)) return std::nullopt;
  const auto start = boundsOf(recurrence.getStart());
  const auto step = boundsOf(recurrence.getStepRecurrence(evolution_));
  const auto steps = boundsOf(count);
  if (!start || !step || !steps) return std::nullopt;
  return add(*start, multiply(*step, {builder_.getInt64(0), steps->high, createFits(*steps, count->getType(), false)}));
}

std::optional<Interval> IntervalWriter::ofLeaf(Value* leaf) {
  Type* int64 = builder_.getInt64Ty();
  if (const auto read = asIndexRead(leaf); read && read->index == Index::Lane) {
    Value* threads =
        lanes_.runTimeSize ? createThreadCount(builder_, lanes_) : builder_.getInt32(lanes_.size[read->dimension]);
    return Interval{builder_.getInt64(0), builder_.CreateSub(builder_.CreateZExt(threads, int64), builder_.getInt64(1)),
                    builder_.getTrue()};
  }
  Value* copy = leaf->getType()->getIntegerBitWidth() <= 64 && shapes_.shapeOf(leaf).isUniform() ? copyOfInvariant(leaf)
                                                                                                 : nullptr;
  if (copy == nullptr) return std::nullopt;
  Value* wide = builder_.CreateSExt(builder_.CreateFreeze(copy), int64);
  Interval bounds = {wide, wide, builder_.getTrue()};
  if (leaf->getType()->getIntegerBitWidth() > 32)
    bounds.isSound = createFits(bounds, builder_.getIntNTy(kTermBits), true);
  return bounds;
}

Value* IntervalWriter::copyOfInvariant(Value* value) {
  if (const auto* parameter = dyn_cast<Argument>(value))
    return builder_.GetInsertBlock()->getParent()->getArg(parameter->getArgNo());
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr) return value;
  if (const auto known = copies_.find(value); known != copies_.end()) return known->second;
  if (!isRepeatable(*instruction) || (!isa<LoadInst>(instruction) && !isSafeToSpeculativelyExecute(instruction)))
    return nullptr;
  const auto operands =
      map_to_vector(instruction->operand_values(), [&](Value* operand) { return copyOfInvariant(operand); });
  return copies_[value] = is_contained(operands, nullptr) ? nullptr : createCopy(builder_, *instruction, operands);
}

}  // namespace softwarp::compiler
