// `x = i % width; y = i / width` gives each lane a row and a column of its own, and makes every access a gather. But
// within one row, y is uniform and x counts up. So the chunks of such a region are not fixed tiles: each starts where
// the last one ended, and ends early if a row does.
#pragma once

#include "compiler/simd/passes.h"

namespace softwarp::compiler {

// With shorter rows, too few lanes of each chunk would be active.
inline constexpr int64_t kShortestRow = 8;

// The divisions of an index that counts up with the lanes by something uniform, on the way to an address.
std::vector<BinaryOperator*> findRowDivisions(Function& body, const SimdKernel& kernel);

// For divisions whose operands are known to be positive, and whose divisors are computable before the region runs.
void cutChunksAtRows(Function& body, ArrayRef<BinaryOperator*> divisions, const LaneLayout& lanes);

}  // namespace softwarp::compiler
