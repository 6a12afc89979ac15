#pragma once

#include "compiler/instrument/roots.h"
#include "compiler/instrument/taints.h"

namespace softwarp::compiler {

// Replaces one function's accesses by the checker's. What is cheap to rule out is done in line: an access within one of
// the thread's own arrays or a table of constants, and a read of shared memory that has a stamp.
class MemoryChecks {
 public:
  // Takes note of the function's accesses, before any is replaced, and gives its variables their taints.
  MemoryChecks(Function& function, ArrayRef<Instruction*> all, Hooks& hooks, Taints& taints);

  // False if the instruction is no access.
  bool replace(Instruction& instruction);

  void leaveFunction();

 private:
  // One side of an access.
  struct Side {
    Value* root;
    Value* address;
    Value* site;
    abi::Site facts;
  };

  struct PointerUse {
    WeakTrackingVH root;
    std::string name;
    bool isRuntimes;
    uint64_t scale;
  };

  void addLocal(AllocaInst& variable);
  abi::Order orderOf(Instruction& access) const;
  Side sideOf(Instruction& access, unsigned number, uint64_t bytes, Align alignment, bool writes);
  void checkInnerIndices(const Side& side);
  uint64_t sizeOfVariable(const Value* root) const;
  Value* offsetOf(const Side& side);
  Value* fitsVariable(const Side& side);
  Value* hasStamps(const Side& side);
  Value* bufferFor(uint64_t bytes);
  void replaceLoad(LoadInst& load);
  void replaceStore(StoreInst& store);
  void replaceUpdate(Instruction& update);
  void replaceCopy(MemIntrinsic& copy);
  void fenceIfReleases(AtomicOrdering ordering);

  const DataLayout& layout_;
  Hooks& hooks_;
  Taints& taints_;
  IRBuilder<>& builder_;
  DenseMap<const Instruction*, SmallVector<PointerUse, 2>> uses_;
  DenseMap<uint64_t, AllocaInst*> buffers_;  // by size
  DenseSet<const Instruction*> previews_;    // loads that only prepare an atomic on their address
  DenseMap<const Value*, AllocaInst*> localTaints_;
  Value* callersLocals_ = nullptr;
};

}  // namespace softwarp::compiler
