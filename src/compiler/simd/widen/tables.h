// Look-ups in a table that fits a few vectors. Permutes do them several times faster than a gather, for which bytes
// have no instruction at all.
#pragma once

#include "compiler/simd/analysis/accesses.h"
#include "compiler/simd/widen/chunk.h"

namespace softwarp::compiler {

inline constexpr unsigned kMostTableVectors = 4;

// For each lane of `picks`, that word of the table.
Value* permute(Chunk& chunk, ArrayRef<Value*> table, Value* picks);

// The small variable that a load reads, if it is one.
GlobalVariable* smallTableOf(const Access& access, unsigned partLanes);

// The elements at `offsets`, in bytes, which lie within the table.
Value* lookUp(Chunk& chunk, GlobalVariable& table, Type* element, Value* offsets);

}  // namespace softwarp::compiler
