#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/nvptx/passes.h"

namespace softwarp::compiler {
namespace {

// LLVM would compare with both limits first, though `cvt` saturates by itself.
Value* nativeConversion(IntrinsicInst& conversion) {
  using namespace Intrinsic;
  constexpr std::array<ID, 8> kConversions = {nvvm_f2i_rz, nvvm_f2ui_rz, nvvm_f2ll_rz, nvvm_f2ull_rz,
                                              nvvm_d2i_rz, nvvm_d2ui_rz, nvvm_d2ll_rz, nvvm_d2ull_rz};
  Type* type = conversion.getType();
  Value* real = conversion.getArgOperand(0);
  if (!type->isIntegerTy(32) && !type->isIntegerTy(64)) return nullptr;
  IRBuilder<> builder(&conversion);
  const bool isDouble = real->getType()->isDoubleTy();
  const unsigned index =
      (isDouble ? 4 : 0) + (type->isIntegerTy(64) ? 2 : 0) + (conversion.getIntrinsicID() == fptoui_sat ? 1 : 0);
  Value* result =
      builder.CreateIntrinsic(kConversions[index], isDouble ? real : builder.CreateFPExt(real, builder.getFloatTy()));
  if (!isDouble && type->isIntegerTy(32)) return result;
  return builder.CreateSelect(builder.CreateFCmpUNO(real, real), Constant::getNullValue(type), result);
}

}  // namespace

void useNativeOperations(Variant& variant) {
  for (Function* function : definedFunctions(*variant.module)) {
    for (IntrinsicInst* call : collect<IntrinsicInst>(*function)) {
      if (call->getIntrinsicID() != Intrinsic::fptosi_sat && call->getIntrinsicID() != Intrinsic::fptoui_sat) continue;
      if (Value* native = nativeConversion(*call)) replaceAndErase(call, native);
    }
  }
}

void approximate(Variant& variant) {
  if ((variant.imageFlags & abi::kImageFastMath) == 0) return;
  for (Function* function : definedFunctions(*variant.module)) {
    for (Instruction& instruction : instructions(function)) {
      if (instruction.getType()->isFloatTy() &&
          (instruction.getOpcode() == Instruction::FDiv ||
           PatternMatch::match(&instruction, PatternMatch::m_Sqrt(PatternMatch::m_Value()))))
        instruction.setHasApproxFunc(true);
    }
  }
}

}  // namespace softwarp::compiler
