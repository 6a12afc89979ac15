// To Clang, the host's side of a device variable is a mere address with no value. For a __managed__ variable it is the
// variable itself, so it needs the initial value. Clang emits that for a plain copy, from which it is then moved.
#pragma once

#include <string>
#include <vector>

namespace clang {
class ASTContext;
class CodeGenerator;
}  // namespace clang

namespace llvm {
class Module;
}

namespace softwarp::driver {

struct ManagedVariable {
  std::string symbol;
  std::string copy;
};

// Before the generator finishes the module.
std::vector<ManagedVariable> emitManagedVariables(clang::ASTContext& context, clang::CodeGenerator& generator);

// After it has.
void initializeManagedVariables(llvm::Module& module, const std::vector<ManagedVariable>& variables);

}  // namespace softwarp::driver
