#include "driver/frontend/managed_variables.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "abi/image.h"
#include "driver/dialect/variables.h"

namespace softwarp::driver {
namespace {

bool definesManagedVariable(const clang::VarDecl& variable) {
  const auto* section = variable.getAttr<clang::SectionAttr>();
  return section != nullptr && section->getName() == abi::kManagedSection && variable.isFileVarDecl() &&
         variable.isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly;
}

// Even if nothing on the host uses it.
std::string emit(clang::CodeGenerator& generator, const clang::VarDecl& variable) {
  generator.GetAddrOfGlobal(&variable, false);
  return generator.GetMangledName(&variable).str();
}

llvm::Constant* paddedToPages(const llvm::Module& module, llvm::Constant* value) {
  const uint64_t bytes = module.getDataLayout().getTypeAllocSize(value->getType());
  auto* padding = llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), -bytes % abi::kManagedPageBytes);
  return llvm::ConstantStruct::getAnon({value, llvm::Constant::getNullValue(padding)});
}

}  // namespace

std::vector<ManagedVariable> emitManagedVariables(clang::ASTContext& context, clang::CodeGenerator& generator) {
  std::vector<ManagedVariable> variables;
  clang::TranslationUnitDecl* unit = context.getTranslationUnitDecl();
  dialect::forEachVariable(*unit, [&](clang::VarDecl& variable) {
    if (!definesManagedVariable(variable)) return;
    clang::IdentifierInfo& name = context.Idents.get("__softwarp_initial_" + std::to_string(variables.size()));
    auto* copy = clang::VarDecl::Create(context, unit, {}, {}, &name, variable.getType(), nullptr, clang::SC_Static);
    copy->addAttr(clang::NoDebugAttr::CreateImplicit(context));
    if (variable.hasInit() && variable.evaluateValue() != nullptr) copy->setInit(variable.getInit());
    generator.HandleTopLevelDecl(clang::DeclGroupRef(copy));
    variables.push_back({emit(generator, variable), emit(generator, *copy)});
  });
  return variables;
}

void initializeManagedVariables(llvm::Module& module, const std::vector<ManagedVariable>& variables) {
  for (const ManagedVariable& variable : variables) {
    llvm::GlobalVariable *global = module.getNamedGlobal(variable.symbol), *copy = module.getNamedGlobal(variable.copy);
    global->replaceInitializer(paddedToPages(module, copy->getInitializer()));
    global->setAlignment(std::max(global->getAlign().valueOrOne(), llvm::Align(abi::kManagedPageBytes)));
    global->setSection("");  // so that zeros take no room in the file
    if (copy->use_empty()) copy->eraseFromParent();
  }
}

}  // namespace softwarp::driver
