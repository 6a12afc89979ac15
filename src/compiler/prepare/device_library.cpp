#include "abi/layout.h"
#include "compiler/prepare/passes.h"
#include "compiler/support/errors.h"
#include "compiler/support/library_linker.h"

namespace softwarp::compiler {

void linkDeviceLibrary(Variant& variant) {
  Module& module = *variant.module;
  // The library uses intrinsics too, some of which stand for more of its functions.
  while (linkNeeded(module, toolkitFile(abi::layout::kDeviceLibrary))) lowerNvvm(variant);
  refuseUndefined(module);
  for (Function* function : definedFunctions(module)) {
    for (const CallInst* call : collect<CallInst>(*function)) {
      if (call->isInlineAsm()) failAt(*call, "this inline PTX is not supported");
    }
  }
}

}  // namespace softwarp::compiler
