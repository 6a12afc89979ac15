// Lays out the one copy of a program's variables that all its variants share.
#pragma once

#include "abi/protocol.h"
#include "compiler/support/llvm.h"

namespace softwarp::compiler {

enum AddressSpace : uint8_t { kGenericSpace = 0, kGlobalSpace = 1, kSharedSpace = 3, kConstantSpace = 4 };

inline constexpr uint64_t kConstantMemoryBytes = uint64_t{64} * 1024;

// What stands for a function's address on a GPU. It is even, as pointers to members need.
uint64_t handleOf(const Function& function);

// Whether a variable always has its initial value.
inline bool isFixed(const GlobalVariable& variable) {
  return variable.isConstant() && !variable.isExternallyInitialized();
}

void moveToGenericSpace(GlobalVariable& variable);

// Tags each variable outside shared memory with its place and each of `functions` and `kernels` with its slot, and
// fills in the variables, relocations and size of `info`. Relocations number `functions` in order.
void layOutGlobals(Module& module, ArrayRef<Function*> functions, ArrayRef<Function*> kernels, abi::ProgramInfo& info);

// An external variable that lies just after the `__constant__` ones, which come first.
inline constexpr StringLiteral kConstantsEnd = "softwarp.constants.end";

}  // namespace softwarp::compiler
