#pragma once

#include "compiler/simd/passes.h"

namespace softwarp::compiler {

// What the code for one chunk is given by the loop around it.
struct ChunkInputs {
  std::array<Value*, kDimensions> origin;  // the chunk's first lane in the block
  ArrayRef<Value*> parameters;
  ArrayRef<AllocaInst*> blockVariables;
};

// Writes the vector code for one chunk of a region at the builder's position, and leaves the builder after it.
void widenRegion(IRBuilder<>& builder, SimdKernel& kernel, const Version& version, const ChunkInputs& inputs);

}  // namespace softwarp::compiler
