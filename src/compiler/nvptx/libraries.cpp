#include <llvm/IR/DebugInfo.h>

#include "abi/layout.h"
#include "compiler/nvptx/passes.h"
#include "compiler/support/errors.h"
#include "compiler/support/library_linker.h"

namespace softwarp::compiler {
namespace {

// libdevice asks how it is being compiled.
void answerReflection(Variant& variant) {
  Function* reflect = variant.module->getFunction("__nvvm_reflect");
  if (reflect == nullptr) return;
  const bool isPrecise = (variant.imageFlags & abi::kImageFastMath) == 0;
  const std::map<StringRef, uint32_t> answers = {{"__CUDA_ARCH", variant.target.gpu().architecture * 10},
                                                 {"__CUDA_FTZ", (variant.imageFlags & abi::kImageFlushDenormals) != 0},
                                                 {"__CUDA_PREC_DIV", isPrecise},
                                                 {"__CUDA_PREC_SQRT", isPrecise}};
  for (User* user : make_early_inc_range(reflect->users())) {
    auto* call = cast<CallInst>(user);
    StringRef question;
    getConstantStringInfo(call->getArgOperand(0), question);
    replaceAndErase(call, ConstantInt::get(call->getType(), answers.contains(question) ? answers.at(question) : 0));
  }
}

}  // namespace

void linkGpuLibraries(Variant& variant) {
  Module& module = *variant.module;
  const std::string& libdevice = variant.target.gpu().libdevice;
  do {
    if (!libdevice.empty()) linkNeeded(module, libdevice);
  } while (linkNeeded(module, toolkitFile(abi::layout::kGpuLibrary)));
  answerReflection(variant);
  if (const Function* wait = module.getFunction("cudaDeviceSynchronize"); wait != nullptr && !wait->use_empty()) {
    throw UserError(
        "on a GPU, a kernel cannot wait for its children with cudaDeviceSynchronize; launch what follows "
        "into cudaStreamTailLaunch, or set SOFTWARP_DEVICE=cpu");
  }
  refuseUndefined(module,
                  {"vprintf", "malloc", "free", "__assertfail", "__softwarp_launch_state", "__softwarp_thread_status"});
  StripDebugInfo(module);
  keepOnlyKernelVisible(variant);
  variant.target.adopt(module);
}

}  // namespace softwarp::compiler
