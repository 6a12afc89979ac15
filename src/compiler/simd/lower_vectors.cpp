// A few vector operations that kernels use all the time, and for which LLVM's x86 back end makes poor code.

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsX86.h>

#include <cmath>

#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

// LLVM would convert one lane at a time.
Value* convertSaturating(IRBuilder<>& builder, Value* real, Type* type, bool isSigned) {
  const unsigned bits = type->getScalarSizeInBits();
  if (real->getType()->getScalarSizeInBits() < 32)
    real = builder.CreateFPExt(real, VectorType::get(builder.getFloatTy(), cast<VectorType>(type)));
  Value* least = ConstantFP::get(real->getType(), isSigned ? -std::ldexp(1, bits - 1) : 0);
  Value* tooLarge =
      builder.CreateFCmpOGE(real, ConstantFP::get(real->getType(), std::ldexp(1, isSigned ? bits - 1 : bits)));
  Value* raised = builder.CreateSelect(builder.CreateFCmpOGT(real, least), real, least);
  Value* result = isSigned ? builder.CreateFPToSI(raised, type) : builder.CreateFPToUI(raised, type);
  result = builder.CreateSelect(tooLarge, ConstantInt::get(type, isSigned ? maxIntN(bits) : maxUIntN(bits)), result);
  return isSigned ? builder.CreateSelect(builder.CreateFCmpUNO(real, real), Constant::getNullValue(type), result)
                  : result;
}

// Arithmetic only ever gives quiet NaNs.
bool maySignal(Value* value) {
  SmallSetVector<Value*, 8> sources;
  sources.insert(value);
  for (size_t next = 0; next < sources.size(); ++next) {
    Value* source = sources[next];
    const auto* call = dyn_cast<IntrinsicInst>(source);
    if (isa<PHINode, SelectInst>(source)) {
      sources.insert_range(drop_begin(cast<User>(source)->operand_values(), isa<SelectInst>(source) ? 1 : 0));
    } else if (!isa<BinaryOperator, SIToFPInst, UIToFPInst>(source) &&
               !PatternMatch::match(source, PatternMatch::m_NonNaN()) &&
               (call == nullptr ||
                !is_contained<Intrinsic::ID>({Intrinsic::fma, Intrinsic::sqrt, Intrinsic::minimumnum,
                                              Intrinsic::maximumnum, Intrinsic::x86_avx512_mask_range_ps_512},
                                             call->getIntrinsicID()))) {
      return true;
    }
  }
  return false;
}

// AVX-512's `vrange` ignores a quiet NaN and orders the zeros, which otherwise takes seven instructions.
Value* pickWithRange(IRBuilder<>& builder, Value* first, Value* second, bool isMaximum) {
  constexpr unsigned kSignOfResult = 4;
  constexpr unsigned kCurrentRounding = 4;
  Type* element = first->getType()->getScalarType();
  const unsigned lanes = 512 / element->getScalarSizeInBits();
  const unsigned total = cast<FixedVectorType>(first->getType())->getNumElements();
  if (lanes > 16 || total % lanes != 0) return nullptr;
  for (Value** operand : {&first, &second}) {
    if (maySignal(*operand)) *operand = builder.CreateUnaryIntrinsic(Intrinsic::canonicalize, *operand);
  }
  SmallVector<Value*, 2> pieces;
  for (unsigned start = 0; start < total; start += lanes) {
    const auto piece = [&](Value* whole) {
      return total == lanes ? whole : builder.CreateShuffleVector(whole, createSequentialMask(start, lanes, 0));
    };
    Value* left = piece(first);
    pieces.push_back(builder.CreateIntrinsic(
        element->isFloatTy() ? Intrinsic::x86_avx512_mask_range_ps_512 : Intrinsic::x86_avx512_mask_range_pd_512,
        {left, piece(second), builder.getInt32(kSignOfResult | (isMaximum ? 1 : 0)), left,
         builder.getIntN(lanes, maxUIntN(lanes)), builder.getInt32(kCurrentRounding)}));
  }
  return pieces.size() == 1 ? pieces.front() : concatenateVectors(builder, pieces);
}

// One permute of two registers, in place of two narrowings and an insertion.
Value* takeLowHalves(IRBuilder<>& builder, Value* wide) {
  const unsigned lanes = cast<FixedVectorType>(wide->getType())->getNumElements();
  return builder.CreateShuffleVector(builder.CreateBitCast(wide, FixedVectorType::get(builder.getInt32Ty(), 2 * lanes)),
                                     createStrideMask(0, 2, lanes));
}

// LLVM 22 gets bytes wrong when it divides each by another constant.
Value* divideAsWords(IRBuilder<>& builder, BinaryOperator& division) {
  const bool isSigned = division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
  const auto wide = [&](unsigned operand) {
    return builder.CreateIntCast(division.getOperand(operand), division.getType()->getWithNewBitWidth(32), isSigned);
  };
  return builder.CreateTrunc(builder.CreateBinOp(division.getOpcode(), wide(0), wide(1)), division.getType());
}

// LLVM 22 clears the upper half of a mask with `kmovb`, which its spiller then drops as a mere copy. So such a mask
// passes through an integer that LLVM cannot see into.
Value* clearUpperHalf(IRBuilder<>& builder, ShuffleVectorInst& mask) {
  const ArrayRef<int> order = mask.getShuffleMask();
  const auto isOff = [&](unsigned lane) {
    const auto* element = dyn_cast_or_null<Constant>(findScalarElement(&mask, lane));
    return element != nullptr && (element->isNullValue() || isa<UndefValue>(element));
  };
  if (order.size() != 16 || !all_of(seq(8U, 16U), isOff)) return nullptr;
  Type* word = builder.getInt16Ty();
  Value* low = builder.CreateShuffleVector(mask.getOperand(0), mask.getOperand(1), order.take_front(8));
  Value* bits = builder.CreateZExt(builder.CreateBitCast(builder.CreateFreeze(low), builder.getInt8Ty()), word);
  CallInst* opaque = builder.CreateCall(InlineAsm::get(FunctionType::get(word, word, false), "", "=r,0", false), bits);
  opaque->setDoesNotAccessMemory();
  return builder.CreateBitCast(opaque, mask.getType());
}

// LLVM would make a short masked access fill a register too, but out of the reach of `clearUpperHalf`.
void fillRegister(IntrinsicInst& access) {
  const bool isLoad = access.getIntrinsicID() == Intrinsic::masked_load;
  auto* type = cast<FixedVectorType>(isLoad ? access.getType() : access.getArgOperand(0)->getType());
  const unsigned bits = access.getDataLayout().getTypeSizeInBits(type->getElementType());
  const unsigned used = type->getNumElements();
  if (used == 1 || used * bits >= 128) return;
  IRBuilder<> builder(&access);
  auto order = createSequentialMask(0, used, 0);
  order.resize(128 / bits, static_cast<int>(used));
  const auto filled = [&](unsigned operand) {
    Value* vector = access.getArgOperand(operand);
    return builder.CreateShuffleVector(vector, Constant::getNullValue(vector->getType()), order);
  };
  const Align alignment = access.getParamAlign(isLoad ? 0 : 1).valueOrOne();
  CallInst* whole = isLoad ? builder.CreateMaskedLoad(FixedVectorType::get(type->getElementType(), order.size()),
                                                      access.getArgOperand(0), alignment, filled(1),
                                                      isa<UndefValue>(access.getArgOperand(2)) ? nullptr : filled(2))
                           : builder.CreateMaskedStore(filled(0), access.getArgOperand(1), alignment, filled(2));
  whole->copyMetadata(access);
  if (isLoad) access.replaceAllUsesWith(builder.CreateShuffleVector(whole, createSequentialMask(0, used, 0)));
  access.eraseFromParent();
}

Value* lowered(Instruction& instruction, const Target& target) {
  IRBuilder<> builder(&instruction);
  Value* first = instruction.getOperand(0);
  if (isa<TruncInst>(instruction) && first->getType()->isIntOrIntVectorTy(64) &&
      instruction.getType()->isIntOrIntVectorTy(32))
    return takeLowHalves(builder, first);
  if (target.hasMaskRegisters() && isa<ShuffleVectorInst>(instruction) && first->getType()->isIntOrIntVectorTy(1))
    return clearUpperHalf(builder, cast<ShuffleVectorInst>(instruction));
  if (instruction.isIntDivRem() && first->getType()->isIntOrIntVectorTy(8) && !isSplatValue(instruction.getOperand(1)))
    return divideAsWords(builder, cast<BinaryOperator>(instruction));
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  switch (const Intrinsic::ID id = call != nullptr ? call->getIntrinsicID() : Intrinsic::not_intrinsic) {
    case Intrinsic::fptosi_sat:
    case Intrinsic::fptoui_sat:
      return convertSaturating(builder, first, call->getType(), id == Intrinsic::fptosi_sat);
    case Intrinsic::minimumnum:
    case Intrinsic::maximumnum:
      return target.hasMaskRegisters()
                 ? pickWithRange(builder, first, call->getArgOperand(1), id == Intrinsic::maximumnum)
                 : nullptr;
    default:
      return nullptr;
  }
}

}  // namespace

void lowerVectors(SimdKernel& kernel) {
  const Target& target = kernel.variant.target;
  if (!target.machine().getTargetTriple().isX86()) return;
  for (IntrinsicInst* call : collect<IntrinsicInst>(kernel.function())) {
    const Intrinsic::ID id = call->getIntrinsicID();
    if (target.hasMaskRegisters() && (id == Intrinsic::masked_load || id == Intrinsic::masked_store))
      fillRegister(*call);
  }
  for (Instruction* instruction : collect(kernel.function())) {
    if (!instruction->getType()->isVectorTy() || instruction->getType()->getScalarSizeInBits() > 64) continue;
    if (Value* better = lowered(*instruction, target)) replaceAndErase(instruction, better);
  }
}

}  // namespace softwarp::compiler
