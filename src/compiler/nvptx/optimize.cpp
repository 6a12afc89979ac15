#include "compiler/nvptx/passes.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {

void optimizeForGpu(Variant& variant) {
  runLlvmPasses(*variant.module, variant.target, "default<O3>,function(infer-address-spaces)");
}

}  // namespace softwarp::compiler
