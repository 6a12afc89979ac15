// Which side a function runs on, by nvcc's rules.
//
// To Clang, `__device__ int f();` and `int f() {...}` are two overloads. To nvcc they are one function, which runs
// wherever any declaration says. Likewise a specialization need not repeat its template's qualifiers and may have
// others, and those of a defaulted constructor do not count.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

namespace softwarp::driver::dialect {

class Repairs;

std::unique_ptr<clang::ASTConsumer> makeExecutionSpaceMerger(Repairs& repairs);

}  // namespace softwarp::driver::dialect
