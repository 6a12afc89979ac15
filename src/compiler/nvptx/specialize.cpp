#include <llvm/ADT/StringSwitch.h>

#include "compiler/nvptx/passes.h"
#include "compiler/prepare/passes.h"
#include "compiler/support/builtins.h"

namespace softwarp::compiler {
namespace {

// The assembler then keeps to the registers that such a block can have, so registers never limit a launch.
void declareBlock(Function& kernel, const Variant& variant) {
  const abi::Dim3& size = variant.facts.blockSize;
  kernel.removeFnAttr("nvvm.maxntid");
  if (size.x * size.y * size.z != 0) {
    kernel.addFnAttr("nvvm.reqntid", formatv("{0},{1},{2}", size.x, size.y, size.z).str());
  } else {
    kernel.addFnAttr("nvvm.maxntid", std::to_string(variant.signature.maxBlockThreads));
  }
  if (variant.facts.residentBlocks > kernel.getFnAttributeAsParsedInteger("nvvm.minctasm"))
    kernel.addFnAttr("nvvm.minctasm", std::to_string(variant.facts.residentBlocks));
}

}  // namespace

void specializeForGpu(Variant& variant) {
  Function& kernel = *variant.kernel;
  declareBlock(kernel, variant);

  for (const abi::FoldedArgument& folded : variant.facts.folded) {
    Argument* argument = kernel.getArg(folded.parameter);
    argument->replaceAllUsesWith(ConstantInt::get(argument->getType(), folded.value, false, true));
  }
  for (Function* function : definedFunctions(*variant.module)) {
    for (CallInst* call : collect<CallInst>(*function)) {
      StringRef name = calleeName(call);
      if (!name.consume_front("llvm.nvvm.read.ptx.sreg.")) continue;
      if (const auto read = asSpecialRegister(name)) boundIndex(*call, *read, variant.facts);
      if (name == "warpsize") replaceAndErase(call, ConstantInt::get(call->getType(), abi::kWarpSize));
    }
  }
}

}  // namespace softwarp::compiler
