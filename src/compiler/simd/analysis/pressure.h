#pragma once

#include "compiler/simd/analysis/shape_analysis.h"

namespace softwarp::compiler {

// How many vector registers a value takes in each part; 0 for scalars and masks.
unsigned registersFor(const Value* value, const ShapeAnalysis& shapes);

// The most registers that the values made in these blocks hold at once, in each part.
unsigned peakPressure(ArrayRef<BasicBlock*> blocks, const ShapeAnalysis& shapes);

}  // namespace softwarp::compiler
