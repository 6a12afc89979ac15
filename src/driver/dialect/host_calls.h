// A __host__ __device__ function may call a host function. nvcc warns, and a kernel that gets there is in error;
// Clang refuses the program. We warn too, and make the call a trap, which the runtime reports with its line.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

namespace clang {
class CodeGenerator;
}

namespace softwarp::driver::dialect {

std::unique_ptr<clang::ASTConsumer> makeHostCallExcuser();

// For the device's finished module.
void trapOnHostCalls(clang::CodeGenerator& generator);

}  // namespace softwarp::driver::dialect
