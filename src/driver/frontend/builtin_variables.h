// threadIdx, blockIdx, blockDim and gridDim. To the front end they are plain variables, so that they can be copied,
// bound to references and deduced, as with nvcc. Nothing defines them.
#pragma once

namespace clang {
class CompilerInstance;
}

namespace llvm {
class Module;
}

namespace softwarp::driver {

// In device code, their uses become NVVM's intrinsics.
void lowerBuiltinVariables(llvm::Module& module);

// In host code, a use is an error.
void rejectBuiltinVariables(llvm::Module& module, clang::CompilerInstance& compiler);

}  // namespace softwarp::driver
