#include "driver/dialect/extern_variables.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "driver/dialect/variables.h"
#include "driver/dialect/warning.h"

namespace softwarp::driver::dialect {
namespace {

using namespace clang;

// An array of unknown size stays what it is: the dynamic shared memory, or an error.
bool lacksDefinition(VarDecl& variable) {
  return variable.hasExternalStorage() && variable.isUsed() && variable.getDefinition() == nullptr &&
         !variable.getType()->isIncompleteType() &&
         !variable.getASTContext().getSourceManager().isInSystemHeader(variable.getFirstDecl()->getLocation());
}

void defineShared(const VarDecl& variable, CodeGenerator& generator) {
  llvm::GlobalVariable* global = generator.GetModule()->getNamedGlobal(generator.GetMangledName(&variable));
  if (global == nullptr)
    global = cast<llvm::GlobalVariable>(generator.GetAddrOfGlobal(&variable, false)->stripPointerCasts());
  global->setInitializer(llvm::UndefValue::get(global->getValueType()));
  global->setLinkage(llvm::GlobalValue::InternalLinkage);
}

}  // namespace

void defineExternVariables(ASTContext& context, CodeGenerator& generator) {
  if (context.getLangOpts().GPURelocatableDeviceCode) return;
  DiagnosticsEngine& diagnostics = context.getDiagnostics();
  forEachVariable(*context.getTranslationUnitDecl(), [&](VarDecl& variable) {
    if (!lacksDefinition(variable)) return;
    if (variable.hasAttr<CUDASharedAttr>()) return defineShared(variable, generator);
    if (!variable.isFileVarDecl() || (!variable.hasAttr<CUDADeviceAttr>() && !variable.hasAttr<CUDAConstantAttr>()))
      return;
    const unsigned warning = customWarning(
        diagnostics,
        "this file gets a %0 of its own; to share the one that another file defines, compile both with -rdc=true");
    diagnostics.Report(variable.getLocation(), warning) << &variable;
    variable.setStorageClass(SC_None);
    generator.HandleTopLevelDecl(DeclGroupRef(&variable));
  });
}

}  // namespace softwarp::driver::dialect
