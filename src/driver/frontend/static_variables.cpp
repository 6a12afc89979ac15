#include "driver/frontend/static_variables.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclGroup.h>

#include "driver/dialect/variables.h"

namespace softwarp::driver {
namespace {

void markAsUsedByHost(clang::VarDecl& variable) {
  clang::ASTContext& context = variable.getASTContext();
  if (variable.isFileVarDecl() && context.mayExternalize(&variable))
    context.CUDADeviceVarODRUsedByHost.insert(&variable);
}

class StaticVariableNamer : public clang::ASTConsumer {
 public:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) dialect::forEachVariable(*declaration, markAsUsedByHost);
    return true;
  }
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> makeStaticVariableNamer() { return std::make_unique<StaticVariableNamer>(); }

}  // namespace softwarp::driver
