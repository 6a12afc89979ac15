#include "compiler/nvptx/passes.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {

void optimizeForGpu(Variant& variant) {
  runLlvmPasses(*variant.module, variant.target,
                "thinlto-pre-link<O3>,function(infer-address-spaces,loop(loop-rotate,loop-deletion))");
}

void unrollForGpu(Variant& variant) {
  runLlvmPasses(*variant.module, variant.target,
                "function(loop-unroll<O3>,sroa,infer-alignment,instcombine<no-verify-fixpoint>,loop-mssa(licm),"
                "instsimplify,div-rem-pairs,simplifycfg<speculate-unpredictables>)");
}

}  // namespace softwarp::compiler
