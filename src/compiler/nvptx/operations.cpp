#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/nvptx/passes.h"
#include "compiler/program/globals.h"

namespace softwarp::compiler {
namespace {

// LLVM would compare with both limits first, though `cvt` saturates by itself.
Value* nativeConversion(IntrinsicInst& conversion) {
  using namespace Intrinsic;
  constexpr std::array<ID, 8> kConversions = {nvvm_f2i_rz, nvvm_f2ui_rz, nvvm_f2ll_rz, nvvm_f2ull_rz,
                                              nvvm_d2i_rz, nvvm_d2ui_rz, nvvm_d2ll_rz, nvvm_d2ull_rz};
  Type* type = conversion.getType();
  if (!is_contained<ID>({fptosi_sat, fptoui_sat}, conversion.getIntrinsicID()) ||
      (!type->isIntegerTy(32) && !type->isIntegerTy(64)))
    return nullptr;
  Value* real = conversion.getArgOperand(0);
  IRBuilder<> builder(&conversion);
  const bool isDouble = real->getType()->isDoubleTy();
  const unsigned index =
      (isDouble ? 4 : 0) + (type->isIntegerTy(64) ? 2 : 0) + (conversion.getIntrinsicID() == fptoui_sat ? 1 : 0);
  Value* result =
      builder.CreateIntrinsic(kConversions[index], isDouble ? real : builder.CreateFPExt(real, builder.getFloatTy()));
  if (!isDouble && type->isIntegerTy(32)) return result;
  return builder.CreateSelect(builder.CreateFCmpUNO(real, real), Constant::getNullValue(type), result);
}

// Behind a branch, each such load is an instruction. At the start, it becomes an operand of those that use it.
void hoistConstantLoad(LoadInst& load) {
  if (load.getPointerAddressSpace() == kConstantSpace && isa<Constant>(load.getPointerOperand()) &&
      isSafeToSpeculativelyExecute(&load) && !load.getParent()->isEntryBlock())
    load.moveBefore(load.getFunction()->getEntryBlock().getTerminator()->getIterator());
}

// The back end adds `.ftz` to ordinary operations by itself, but not to these.
void flushApproximations(Module& module) {
  for (const StringRef operation : {"ex2", "lg2", "sin", "cos", "div"}) {
    const auto nameWith = [&](StringRef mode) {
      return ("llvm.nvvm." + operation + ".approx" + mode + (operation == "ex2" ? ".f32" : ".f")).str();
    };
    if (Function* keeping = module.getFunction(nameWith("")))
      keeping->replaceAllUsesWith(module.getOrInsertFunction(nameWith(".ftz"), keeping->getFunctionType()).getCallee());
  }
}

}  // namespace

void useNativeOperations(Variant& variant) {
  for (Function* function : definedFunctions(*variant.module)) {
    for (Instruction* instruction : collect(*function)) {
      if (auto* load = dyn_cast<LoadInst>(instruction)) {
        hoistConstantLoad(*load);
      } else if (auto* step = dyn_cast<GetElementPtrInst>(instruction)) {
        // LLVM 22 takes an index in bounds to be positive, and so `p[(signed char)(t + 120)]` for `p[t + 120]`.
        step->setNoWrapFlags(GEPNoWrapFlags::none());
      } else if (auto* call = dyn_cast<IntrinsicInst>(instruction)) {
        if (Value* native = nativeConversion(*call)) replaceAndErase(call, native);
      }
    }
  }
}

void approximate(Variant& variant) {
  if ((variant.imageFlags & abi::kImageFlushDenormals) != 0) flushApproximations(*variant.module);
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
