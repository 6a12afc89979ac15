// __shared__ as nvcc has it. Clang's attribute rejects a type with a constructor, which nvcc just does not run, and
// `extern __shared__` on anything but an array of unknown size. So __shared__ is an attribute of ours.
//
// Clang checks an initializer while it parses or instantiates the declaration, with no hook in between. A variable that
// may have a constructor therefore passes for a __device__ one, which Clang can be told not to check, and becomes
// __shared__ on its way to the code generator.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/LangOptions.h>

#include <memory>
#include <vector>

namespace softwarp::driver::dialect {

bool awaitsBecomingShared(const clang::Decl& declaration);

// The consumer that does this, in front of the given ones.
std::unique_ptr<clang::ASTConsumer> acceptSharedConstructors(clang::LangOptions& language,
                                                             std::vector<std::unique_ptr<clang::ASTConsumer>> next);

}  // namespace softwarp::driver::dialect
