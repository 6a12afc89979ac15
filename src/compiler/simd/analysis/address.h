// An address as a sum, so that what is the same across lanes is computed once and what differs is seen to be a run.
#pragma once

#include "compiler/simd/analysis/shape_analysis.h"

namespace softwarp::compiler {

enum class Extension : uint8_t { None, Sign, Zero };

// scale * extension(value), in 64 bits.
struct Term {
  enum class Kind : uint8_t {
    Exact,     // the lanes' offsets are certain to survive the extension
    Split,     // each offset is extended as a group of its own
    Anchored,  // see Address
    Varying,
  };

  Value* value;
  Extension extension;
  int64_t scale;
  Kind kind = Kind::Exact;
  bool mayRun = false;  // varying, yet likely to count up from lane to lane in most parts

  friend bool operator==(const Term&, const Term&) = default;
};

// base + terms + constant.
//
// A 32-bit index such as `row * width + tx` may wrap between two lanes, and often nothing proves that it cannot. But
// those two lanes' addresses would then be 2^32 elements apart, and a launch fact says that no allocation is so large.
// So the *active* lanes of a group all lie on one side of any wrap, and extending the index of one of them, the anchor,
// gives the addresses of all. That holds for one such term in an address; two could cancel each other's wraps.
struct Address {
  Value* base = nullptr;
  SmallVector<Term, 4> terms = {};  // outermost loop first
  int64_t constant = 0;

  // Groups and byte offsets of everything but the varying terms. Varying if the base is.
  Shape lanes = Shape::varying();

  bool isVarying() const;
  bool differsOnlyByConstant(const Address& other) const;
  const Term* anchored() const;
};

Address analyzeAddress(Value* pointer, const ShapeAnalysis& shapes, unsigned allocationBits);

// False if a value is computed from data that differs by lane; true if only from thread indices and uniform values.
bool isIndexLike(const Value* value, const ShapeAnalysis& shapes);

}  // namespace softwarp::compiler
