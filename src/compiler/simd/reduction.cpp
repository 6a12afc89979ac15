#include "compiler/simd/reduction.h"

#include <llvm/Transforms/Utils/LoopUtils.h>

namespace softwarp::compiler {

Intrinsic::ID reductionOf(abi::Wait collective) {
  constexpr std::array kInOrder = {Intrinsic::vector_reduce_add,  Intrinsic::vector_reduce_smin,
                                   Intrinsic::vector_reduce_smax, Intrinsic::vector_reduce_umin,
                                   Intrinsic::vector_reduce_umax, Intrinsic::vector_reduce_and,
                                   Intrinsic::vector_reduce_or,   Intrinsic::vector_reduce_xor};
  return kInOrder.at(static_cast<size_t>(collective) - static_cast<size_t>(abi::Wait::ReduceAdd));
}

Intrinsic::ID reductionOf(AtomicRMWInst::BinOp operation) {
  static const std::map<AtomicRMWInst::BinOp, Intrinsic::ID> kReductions = {
      {AtomicRMWInst::Add, Intrinsic::vector_reduce_add},   {AtomicRMWInst::Sub, Intrinsic::vector_reduce_add},
      {AtomicRMWInst::Min, Intrinsic::vector_reduce_smin},  {AtomicRMWInst::Max, Intrinsic::vector_reduce_smax},
      {AtomicRMWInst::UMin, Intrinsic::vector_reduce_umin}, {AtomicRMWInst::UMax, Intrinsic::vector_reduce_umax},
      {AtomicRMWInst::And, Intrinsic::vector_reduce_and},   {AtomicRMWInst::Or, Intrinsic::vector_reduce_or},
      {AtomicRMWInst::Xor, Intrinsic::vector_reduce_xor}};
  const auto found = kReductions.find(operation);
  return found != kReductions.end() ? found->second : Intrinsic::not_intrinsic;
}

Value* identityOf(Intrinsic::ID reduction, Type* type) { return getReductionIdentity(reduction, type, {}); }

Value* combine(IRBuilderBase& builder, Intrinsic::ID reduction, Value* first, Value* second) {
  const unsigned opcode = getArithmeticReductionInstruction(reduction);
  if (opcode == Instruction::ICmp)
    return builder.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(reduction), first, second);
  return builder.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), first, second);
}

Value* reduceActive(IRBuilderBase& builder, Intrinsic::ID reduction, ArrayRef<Value*> parts, ArrayRef<Value*> masks) {
  auto* type = cast<VectorType>(parts.front()->getType());
  Value* identity = builder.CreateVectorSplat(type->getElementCount(), identityOf(reduction, type->getElementType()));
  Value* total = identity;
  for (const auto& [part, mask] : zip(parts, masks))
    total = combine(builder, reduction, total, builder.CreateSelect(mask, part, identity));
  return builder.CreateUnaryIntrinsic(reduction, total);
}

}  // namespace softwarp::compiler
