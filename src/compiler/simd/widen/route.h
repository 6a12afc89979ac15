#pragma once

#include "compiler/simd/widen/chunk.h"

namespace softwarp::compiler {

// For each element of a vector, where it comes from: source number * width + element, or -1 if it does not matter.
using Picks = SmallVector<int, 16>;

// Builds one vector for each of `wanted` from `sources`, all of one type, with few two-input shuffles. Transposing n
// vectors takes n log n of them.
Values route(IRBuilderBase& builder, ArrayRef<Value*> sources, ArrayRef<Picks> wanted);

}  // namespace softwarp::compiler
