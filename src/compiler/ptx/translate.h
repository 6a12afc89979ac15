// Inline PTX becomes ordinary IR: NVVM intrinsics, plain instructions and calls into the device library. So nothing
// after this knows about PTX, and kernels that use it are vectorized like any other.
#pragma once

#include <llvm/Support/Error.h>

namespace llvm {
class Module;
}  // namespace llvm

namespace softwarp::compiler {

// Replaces every inline asm call. It takes a module because the carry flag can cross from one function to the next.
// Shifts and integer divisions come out as they would from C++, so defineGpuSemantics has to follow.
// The error reads "FILE:LINE:COL: error: ...", and leaves the module unusable.
llvm::Error translateInlinePtx(llvm::Module& module);

}  // namespace softwarp::compiler
