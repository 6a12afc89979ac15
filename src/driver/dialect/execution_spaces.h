// To nvcc, `__device__ int f();` and `int f() {...}` are one function, which runs wherever any declaration says.
// To Clang they are two overloads. So each function declaration first pools its qualifiers with the earlier ones'.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

namespace softwarp::driver::dialect {

std::unique_ptr<clang::ASTConsumer> makeExecutionSpaceMerger();

}  // namespace softwarp::driver::dialect
