#include "driver/frontend/object_arguments.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/CodeGen/CodeGenABITypes.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace softwarp::driver {
namespace {

using TypeSet = llvm::SmallPtrSet<llvm::Type*, 8>;

TypeSet findObjectParameterTypes(clang::ASTContext& context, clang::CodeGenerator& generator) {
  llvm::SetVector<const clang::CXXRecordDecl*> records;
  for (const clang::Type* type : context.getTypes()) {
    const auto* function = llvm::dyn_cast<clang::FunctionProtoType>(type);
    if (function == nullptr || function->isDependentType()) continue;
    for (const clang::QualType parameter : function->param_types()) {
      if (const clang::CXXRecordDecl* record = parameter->getAsCXXRecordDecl()) records.insert(record);
    }
  }
  TypeSet types;
  for (const clang::CXXRecordDecl* record : records) {
    if (!record->isCompleteDefinition() || record->canPassInRegisters()) continue;
    types.insert(clang::CodeGen::convertTypeForMemory(generator.CGM(), context.getCanonicalTagType(record)));
  }
  return types;
}

template <class FunctionOrCall>
void dropByValue(FunctionOrCall& site, const TypeSet& types) {
  for (unsigned i = 0; i < site.arg_size(); ++i) {
    if (types.contains(site.getParamByValType(i))) site.removeParamAttr(i, llvm::Attribute::ByVal);
  }
}

}  // namespace

void passObjectsByAddress(clang::ASTContext& context, clang::CodeGenerator& generator) {
  const TypeSet types = findObjectParameterTypes(context, generator);
  for (llvm::Function& function : *generator.GetModule()) {
    if (function.getCallingConv() != llvm::CallingConv::PTX_Kernel) dropByValue(function, types);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) dropByValue(*call, types);
    }
  }
}

}  // namespace softwarp::driver
