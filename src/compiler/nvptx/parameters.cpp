#include "compiler/nvptx/passes.h"

namespace softwarp::compiler {

Argument* appendParameter(Variant& variant, Type* type) {
  Function& old = *variant.kernel;
  SmallVector<Type*> types(old.getFunctionType()->params());
  types.push_back(type);
  variant.kernel = Function::Create(FunctionType::get(old.getReturnType(), types, false), old.getLinkage(), "",
                                    variant.module.get());
  variant.kernel->copyAttributesFrom(&old);
  variant.kernel->takeName(&old);
  variant.kernel->splice(variant.kernel->end(), &old);
  for (const auto& [before, after] : zip(old.args(), variant.kernel->args())) before.replaceAllUsesWith(&after);
  old.eraseFromParent();
  return variant.kernel->getArg(types.size() - 1);
}

}  // namespace softwarp::compiler
