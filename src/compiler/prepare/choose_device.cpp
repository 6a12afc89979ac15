#include <llvm/Analysis/InstructionSimplify.h>

#include "compiler/prepare/passes.h"

namespace softwarp::compiler {

void chooseDeviceBranches(Variant& variant) {
  Function* question = variant.module->getFunction("__softwarp_gpu_architecture");
  if (question == nullptr) return;
  SetVector<Function*> askers;
  for (User* user : make_early_inc_range(question->users())) {
    auto* call = cast<CallInst>(user);
    askers.insert(call->getFunction());
    replaceAndRecursivelySimplify(call, ConstantInt::get(call->getType(), variant.target.gpu().architecture));
    call->eraseFromParent();
  }
  for (Function* asker : askers) removeUnreachableBlocks(*asker);
}

}  // namespace softwarp::compiler
