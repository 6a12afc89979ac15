// `*(float4*)&tile[i]` is how kernels move 16 bytes of shared memory at once. nvcc trusts the cast for the alignment.
// Clang goes by the variable's type, and the access would be cut into pieces of that size.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
}

namespace softwarp::driver::dialect {

std::unique_ptr<clang::ASTConsumer> makeCastAligner();

}  // namespace softwarp::driver::dialect
