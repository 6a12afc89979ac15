#pragma once

#include <clang/AST/DeclTemplate.h>

namespace softwarp::driver::dialect {

// Visits the variables declared in `declaration` at any depth, leaving out templates and the precompiled header.
inline void forEachVariable(clang::Decl& declaration, llvm::function_ref<void(clang::VarDecl&)> visit) {
  if (declaration.isTemplated()) return;
  if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) visit(*variable);
  if (const auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
    for (clang::Decl* member : scope->noload_decls()) forEachVariable(*member, visit);
  }
}

}  // namespace softwarp::driver::dialect
