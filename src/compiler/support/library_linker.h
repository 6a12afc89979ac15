// Links libraries of bitcode into a kernel's module.
#pragma once

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// The path of one of abi::layout's files.
std::string toolkitFile(StringRef name);

// Links what the module lacks and the library defines. False if that is nothing.
bool linkNeeded(Module& module, const std::string& path);

// Throws if the module uses anything that is not defined, but for the functions that are `supplied` later.
void refuseUndefined(Module& module, ArrayRef<StringRef> supplied = {});

}  // namespace softwarp::compiler
