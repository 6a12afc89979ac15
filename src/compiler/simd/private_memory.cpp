// `float a[4]` with an index that is the same in all lanes is a gather if each thread's array is contiguous.
// Interleaved, element 0 of all the lanes of a part comes first, then element 1, and that access is one vector load.

#include <llvm/Analysis/Utils/Local.h>

#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

struct ArrayUses {
  SmallVector<Instruction*> accesses;
  uint64_t elementBytes = 0;
};

// Empty unless every use is an aligned load or store of one size, through nothing but address arithmetic.
std::optional<ArrayUses> findAlikeUses(AllocaInst& array) {
  ArrayUses uses;
  SmallVector<Value*> pointers = {&array};
  while (!pointers.empty()) {
    Value* pointer = pointers.pop_back_val();
    for (User* user : pointer->users()) {
      if (isa<GetElementPtrInst>(user)) {
        pointers.push_back(user);
        continue;
      }
      if (getLoadStorePointerOperand(user) != pointer || (isa<StoreInst>(user) && user->getOperand(0) == pointer))
        return std::nullopt;
      const uint64_t bytes = array.getDataLayout().getTypeStoreSize(getLoadStoreType(user));
      if (uses.elementBytes == 0) uses.elementBytes = bytes;
      if (bytes != uses.elementBytes || !isPowerOf2_64(bytes) || getLoadStoreAlignment(user).value() < bytes)
        return std::nullopt;
      uses.accesses.push_back(cast<Instruction>(user));
    }
  }
  return uses;
}

void interleave(const ArrayUses& uses, Value* start, unsigned partLanes) {
  for (Instruction* access : uses.accesses) {
    IRBuilder<> builder(access);
    Value* address = start;
    for (Value* pointer = getLoadStorePointerOperand(access); auto* step = dyn_cast<GetElementPtrInst>(pointer);
         pointer = step->getPointerOperand()) {
      Value* offset = emitGEPOffset(&builder, access->getDataLayout(), step);
      address = builder.CreatePtrAdd(address, builder.CreateMul(offset, builder.getInt64(partLanes)));
    }
    access->setOperand(isa<StoreInst>(access) ? 1 : 0, address);
    setLoadStoreAlignment(access, Align(uses.elementBytes));
  }
}

}  // namespace

void placePrivateMemory(SimdKernel& kernel) {
  Function& function = kernel.function();
  for (LifetimeIntrinsic* marker : collect<LifetimeIntrinsic>(function)) marker->eraseFromParent();
  // If a chunk always runs to the end, the next one can use the same memory while it is in the cache.
  const bool reusable = collectWaits(function).empty();
  const unsigned partLanes = kernel.lanes.partLanes;

  for (AllocaInst* array : collect<AllocaInst>(function)) {
    IRBuilder<> builder(array);
    const uint64_t bytes = alignTo(array->getAllocationSize(function.getDataLayout())->getFixedValue(),
                                   std::max(array->getAlign(), Align(4)));
    Value* storage = kernel.allocateFrame("array", bytes * kernel.lanes.slots(), array->getAlign());
    Value* slot = reusable ? createIndexRead(builder, Index::ChunkLane) : createSlot(builder, kernel.lanes);
    const auto advance = [&](Value* from, Value* count, uint64_t stride) {
      return builder.CreatePtrAdd(
          from, builder.CreateMul(builder.CreateZExt(count, builder.getInt64Ty()), builder.getInt64(stride)));
    };
    const auto uses = findAlikeUses(*array);
    if (uses && !uses->accesses.empty() && bytes % uses->elementBytes == 0) {
      Value* part = advance(storage, builder.CreateAnd(slot, ~(partLanes - 1)), bytes);
      interleave(*uses, advance(part, builder.CreateAnd(slot, partLanes - 1), uses->elementBytes), partLanes);
    }
    replaceAndErase(array, advance(storage, slot, bytes));
  }
}

}  // namespace softwarp::compiler
