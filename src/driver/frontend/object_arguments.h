// For NVPTX, Clang passes every structure `byval`, that is, as a copy of its bytes. For an object with a copy
// constructor or a destructor that is wrong: the callee would change a copy, and the caller destroy the stale original.
#pragma once

namespace clang {
class ASTContext;
class CodeGenerator;
}  // namespace clang

namespace softwarp::driver {

// For the device's finished module. Kernels keep `byval`, since a launch does copy bytes.
void passObjectsByAddress(clang::ASTContext& context, clang::CodeGenerator& generator);

}  // namespace softwarp::driver
