// Integer reductions, each known by its llvm.vector.reduce intrinsic.
#pragma once

#include "compiler/support/builtins.h"

namespace softwarp::compiler {

Intrinsic::ID reductionOf(abi::Wait collective);

// `not_intrinsic` if the order of the operands matters.
Intrinsic::ID reductionOf(AtomicRMWInst::BinOp operation);

Value* identityOf(Intrinsic::ID reduction, Type* type);
Value* combine(IRBuilderBase& builder, Intrinsic::ID reduction, Value* first, Value* second);

// Reduces the lanes of `parts` that are on in `masks` to one scalar.
Value* reduceActive(IRBuilderBase& builder, Intrinsic::ID reduction, ArrayRef<Value*> parts, ArrayRef<Value*> masks);

}  // namespace softwarp::compiler
