#pragma once

#include "compiler/simd/analysis/address.h"

namespace softwarp::compiler {

// Loads, or stores, that are done together: the fields of one `float4`, say. Apart, each would touch every fourth float
// of the same memory; together they are whole vectors and a transposition.
struct Access {
  struct Member {
    Instruction* instruction;
    int64_t offset;  // bytes from `address`
  };

  Address address;
  SmallVector<Member, 4> members;  // in program order

  Instruction* first() const { return members.front().instruction; }
  bool isStore() const { return isa<StoreInst>(first()); }
  Type* type() const { return getLoadStoreType(first()); }
  int64_t elementBytes() const { return first()->getDataLayout().getTypeStoreSize(type()); }

  // Loads are done where the first stood, stores where the last did.
  Instruction* position() const { return isStore() ? members.back().instruction : first(); }

  // Whether neighbouring lanes mostly touch memory that is far apart.
  bool isScattered(unsigned partLanes) const;
};

// The loads and stores of a region, but for those of types that vectors cannot hold.
class Accesses {
 public:
  Accesses(const ShapeAnalysis& shapes, unsigned allocationBits);

  const Access* of(const Instruction* instruction) const { return byMember_.lookup(instruction); }

  // Null for anything but a prefetch.
  const Address* prefetchedBy(const Instruction* instruction) const;

 private:
  void separate(Access& group);

  std::vector<std::unique_ptr<Access>> accesses_;
  std::map<const Instruction*, Address> prefetches_;
  DenseMap<const Instruction*, const Access*> byMember_;
};

}  // namespace softwarp::compiler
