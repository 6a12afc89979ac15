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
  const bool isKnown = size.x * size.y * size.z != 0;
  if (isKnown) {
    kernel.addFnAttr("nvvm.reqntid", formatv("{0},{1},{2}", size.x, size.y, size.z).str());
  } else {
    kernel.addFnAttr("nvvm.maxntid", std::to_string(variant.signature.maxBlockThreads));
  }
  // Unless it is told that one block will do, the assembler saves registers for a full multiprocessor, and so has few
  // loads in flight. But blocks that wait for each other may count on being resident together.
  const uint32_t resident = std::max(variant.facts.residentBlocks, isKnown && !variant.info.polls ? 1U : 0U);
  if (resident > kernel.getFnAttributeAsParsedInteger("nvvm.minctasm"))
    kernel.addFnAttr("nvvm.minctasm", std::to_string(resident));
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
