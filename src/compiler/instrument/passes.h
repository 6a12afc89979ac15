// The passes that compile a kernel for `softwarp check`. They come before any optimization, which would delete some
// accesses and add others. abi/checks.h says what the code then calls.
#pragma once

#include "compiler/variant.h"

namespace softwarp::compiler {

// Keeps the variables that have an access outside themselves in memory, where LLVM would just drop the access.
void keepOverrunLocals(Module& module);

void replaceUndefByZero(Function& function);

// Checks every access and wait, and gives every value a taint.
void addChecks(Variant& variant);

void optimizeChecked(Variant& variant);

inline constexpr StringLiteral kKeepBuiltin = "softwarp.keep";

}  // namespace softwarp::compiler
