// What -ptx writes. softwarp itself runs the device's bitcode and never reads PTX files.
#pragma once

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/Module.h>

#include <memory>

namespace softwarp::driver {

// Adds the library functions that the device's module calls, optimizes it and prints it.
void emitPtx(clang::CompilerInstance& compiler, llvm::Module& module, std::unique_ptr<llvm::raw_pwrite_stream> stream);

}  // namespace softwarp::driver
