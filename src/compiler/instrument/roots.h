#pragma once

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// The pointer from which another was computed: a variable, an argument, or one that was loaded or returned. Where
// pointers are chosen between, so are their roots.
class Roots {
 public:
  Value* of(Value* pointer);

 private:
  Value* ofChoice(Instruction& choice);

  DenseMap<Value*, WeakTrackingVH> choices_;
};

// What the source calls the array that a root points at; may be empty.
std::string nameOfRoot(const Value& root);

// Whether it leads to the runtime's own structures or the device library's tables.
bool isRuntimeRoot(const Value& root);

// The size by which the last index of a pointer counts; 0 if there is none.
uint64_t indexScale(const Value& pointer, const DataLayout& layout);

}  // namespace softwarp::compiler
