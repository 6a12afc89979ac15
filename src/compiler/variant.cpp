#include "compiler/variant.h"

namespace softwarp::compiler {

void keepOnlyKernelVisible(Variant& variant) {
  for (GlobalObject& object : variant.module->global_objects()) {
    object.setComdat(nullptr);
    object.setVisibility(GlobalValue::DefaultVisibility);
    if (object.isDeclaration() || object.getName() == abi::kFunctionTableSymbol) continue;
    object.setLinkage(&object == variant.kernel ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
  }
}

}  // namespace softwarp::compiler
