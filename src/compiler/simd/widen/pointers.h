#pragma once

#include "compiler/simd/analysis/address.h"
#include "compiler/simd/widen/chunk.h"

namespace softwarp::compiler {

// Computes the addresses of one access.
class Pointers {
 public:
  Pointers(Chunk& chunk, const Address& address) : chunk_(chunk), address_(address) {}

  // What the offsets of Address::lanes count from, for the lanes of a group that are in a part. It leaves out the
  // varying terms.
  Value* ofGroup(unsigned group, unsigned part);

  // Each lane's address.
  Value* ofPart(unsigned part);

  // The one varying term, if all else is the same throughout each part.
  const Term* soleIndex() const;

  Value* extend(Value* value, const Term& term);

 private:
  Value* sumAt(unsigned lane, Value* anchorOffset);
  Value* activeOffset(const Shape& shape, unsigned group, unsigned part);
  Value* withNarrowIndex(unsigned part);

  Chunk& chunk_;
  const Address& address_;
  DenseMap<unsigned, Value*> groups_;
};

}  // namespace softwarp::compiler
