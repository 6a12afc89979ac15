#pragma once

#include "compiler/simd/widen/chunk.h"

namespace softwarp::compiler {

// Whether `condition` has the value `outcome` in every lane can often be told from the first and the last lane: for
// `i < n`, one scalar comparison stands for one vector comparison in each part. These two find the values that such a
// test reads, and write it. It may be false although the lanes agree.
std::optional<SmallVector<Value*>> scalarAgreementInputs(const ShapeAnalysis& shapes, Value* condition, bool outcome);
Value* createScalarAgreement(Chunk& chunk, Value* condition, bool outcome);

}  // namespace softwarp::compiler
