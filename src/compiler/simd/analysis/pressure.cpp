#include "compiler/simd/analysis/pressure.h"

#include <numeric>

namespace softwarp::compiler {

unsigned registersFor(const Value* value, const ShapeAnalysis& shapes) {
  Type* type = value->getType();
  if (type->isVoidTy() || type->isIntegerTy(1) || type->isPointerTy() || !shapes.shapeOf(value).isVarying()) return 0;
  // Mostly an index on its way into an address, where it is never a vector.
  if (isa<SExtInst, ZExtInst>(value) && type->isIntegerTy(64)) return 0;
  return type->getScalarSizeInBits() > 32 ? 2 : 1;
}

// A value is taken to live from its definition to its last use in this order, or to the end if a phi or a later block
// wants it.
unsigned peakPressure(ArrayRef<BasicBlock*> blocks, const ShapeAnalysis& shapes) {
  DenseMap<const Instruction*, unsigned> position;
  for (const BasicBlock* block : blocks) {
    for (const Instruction& instruction : *block) position.try_emplace(&instruction, position.size());
  }
  const unsigned end = position.size();
  std::vector<int> change(end + 1);
  for (const auto& [instruction, start] : position) {
    unsigned last = start;
    for (const User* user : instruction->users()) {
      const unsigned use = position.lookup_or(cast<Instruction>(user), end);
      last = std::max(last, use <= start ? end : use);
    }
    const int registers = static_cast<int>(registersFor(instruction, shapes));
    change[start] += registers;
    change[last] -= registers;
  }
  std::partial_sum(change.begin(), change.end(), change.begin());
  return *std::ranges::max_element(change);
}

}  // namespace softwarp::compiler
