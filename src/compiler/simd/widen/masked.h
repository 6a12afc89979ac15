// Loads and stores of one vector under a mask, in the form that suits the CPU. Without instructions for them, LLVM
// would write a branch for each lane.
#pragma once

#include "compiler/simd/analysis/accesses.h"
#include "compiler/simd/widen/chunk.h"

namespace softwarp::compiler {

bool isAllOnes(const Value* mask);

// A null `mask` is all ones. What is made carries the alignment and the alias scopes of the access.
class MaskedMemory {
 public:
  MaskedMemory(Chunk& chunk, const Access& access);

  Value* load(Type* type, Value* pointer, Value* mask = nullptr);
  void store(Value* value, Value* pointer, Value* mask = nullptr);

  // Past the caches; `pointer` is aligned to the vector.
  void stream(Value* vector, Value* pointer);

  Value* gather(Type* type, Value* pointers, Value* mask);
  void scatter(Value* vector, Value* pointers, Value* mask);

 private:
  template <class Made>
  Made* scoped(Made* made) const;
  bool canIgnoreMask(const Value* mask) const;
  Value* orHarmless(Value* mask, Value* pointers, Type* type);
  Value* wholeVectorAt(Value* pointer, Value* mask, Type* type);

  Chunk& chunk_;
  IRBuilder<>& builder_;
  const Access& access_;
  Align alignment_;
};

}  // namespace softwarp::compiler
