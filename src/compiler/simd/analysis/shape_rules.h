#pragma once

#include "compiler/simd/analysis/shape.h"
#include "compiler/simd/lanes.h"

namespace softwarp::compiler {

// The shape of an instruction's result, from the shapes of its operands.
//
// Every rule keeps one promise, on which widening rests: the instruction, done on the operands' values in any one lane
// of a group (active or not), gives that group's base plus the lane's offset. `or disjoint` counts as an addition.
class ShapeRules {
 public:
  // Without a tile, the lanes are a whole block, and a value is either uniform or varying.
  ShapeRules(const Tile* tile, function_ref<const Shape&(const Value*)> shapeOf) : tile_(tile), shapeOf_(shapeOf) {}

  // Not for phis.
  Shape apply(const Instruction& instruction) const;

  // Varying if so many scalars would cost more than vectors.
  Shape limited(Shape shape, const Type* type) const;

  // For a value that is the same in all lanes, with what LLVM can prove about it.
  static Shape uniformValue(const Value* value, const DataLayout& layout);

  // The width in which a type's offsets wrap; 0 if it cannot have offsets.
  static unsigned offsetBits(const Type* type);

  // Whether a vector of a type lies in memory as an array of it does.
  static bool fitsVectors(Type* type);

 private:
  unsigned lanes() const { return tile_->lanes(); }
  Shape ofLane(IndexRead read) const;
  Shape ofWait(WaitCall wait) const;
  Shape ofEqualOperands(const Instruction& instruction) const;
  std::optional<Shape> folded(const Instruction& instruction) const;
  std::optional<Shape> arithmetic(const Instruction& instruction) const;
  std::optional<Shape> bitwise(unsigned opcode, const Shape& value, uint64_t constant) const;
  std::optional<Shape> comparison(const ICmpInst& compare) const;
  std::optional<Shape> address(const GetElementPtrInst& step) const;

  const Tile* tile_;
  function_ref<const Shape&(const Value*)> shapeOf_;
};

}  // namespace softwarp::compiler
