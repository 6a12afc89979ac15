#include <llvm/IR/ReplaceConstant.h>

#include "compiler/prepare/passes.h"
#include "compiler/support/llvm_passes.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

void importAddress(Function& function, uint64_t slotOffset) {
  Module& module = *function.getParent();
  GlobalVariable* slot =
      placedVariable(module, "softwarp.slot." + Twine(slotOffset), {Place::Globals, slotOffset}, sizeof(void*));
  slot->setConstant(true);
  convertUsersOfConstantsToInstructions(&function);
  for (Use& use : make_early_inc_range(function.uses())) {
    auto* user = dyn_cast<Instruction>(use.getUser());
    if (user == nullptr || (isa<CallBase>(user) && cast<CallBase>(user)->isCallee(&use))) continue;
    IRBuilder<> builder(user->getContext());
    builder.SetInsertPointPastAllocas(user->getFunction());
    const bool isKernel = function.getCallingConv() == CallingConv::PTX_Kernel;
    use.set(isKernel ? slot : cast<Value>(builder.CreateLoad(builder.getPtrTy(), slot)));
  }
}

}  // namespace

void importFunctionAddresses(Variant& variant) {
  Module& module = *variant.module;
  for (GlobalVariable& variable : module.globals()) {
    if (!placementOf(&variable)) continue;
    variable.setInitializer(nullptr);
    variable.setLinkage(GlobalValue::ExternalLinkage);
  }
  for (Function& function : module) {
    function.removeDeadConstantUsers();
    if (const auto slot = addressSlotOf(function); slot && !function.use_empty()) importAddress(function, *slot);
  }
  runLlvmPasses(module, variant.target, "globaldce");
}

}  // namespace softwarp::compiler
