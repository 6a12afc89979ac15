// Without -rdc no other file can define a device variable, so nvcc takes an `extern` declaration for the definition.
#pragma once

namespace clang {
class ASTContext;
class CodeGenerator;
}  // namespace clang

namespace softwarp::driver::dialect {

// Before the generator finishes the module.
void defineExternVariables(clang::ASTContext& context, clang::CodeGenerator& generator);

}  // namespace softwarp::driver::dialect
