// `float a[4]` with an index that is the same in all lanes is a gather if each thread's array is contiguous.
// Interleaved, element 0 of all the lanes of a part comes first, then element 1, and that access is one vector load.

#include <llvm/Analysis/Utils/Local.h>

#include "compiler/simd/passes.h"
#include "compiler/support/llvm_passes.h"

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

// `alloca(n)` takes from a fixed array, as it takes from a GPU thread's fixed stack.
void giveEachThreadAStack(Function& function, const Target& target) {
  constexpr uint64_t kStackBytes = uint64_t{64} * 1024;
  std::vector<AllocaInst*> dynamic = collect<AllocaInst>(function);
  std::erase_if(dynamic, std::mem_fn(&AllocaInst::isStaticAlloca));
  if (dynamic.empty()) return;
  IRBuilder<> builder(function.getContext());
  builder.SetInsertPointPastAllocas(&function);
  Type* int64 = builder.getInt64Ty();
  AllocaInst* stack = createTemporary(builder, ArrayType::get(builder.getInt8Ty(), kStackBytes));
  stack->setAlignment(Align(abi::kMemoryAlignment));
  AllocaInst* used = createTemporary(builder, int64);
  builder.CreateStore(builder.getInt64(0), used);

  for (IntrinsicInst* call : collect<IntrinsicInst>(function)) {
    builder.SetInsertPoint(call);
    if (call->getIntrinsicID() == Intrinsic::stacksave) {
      replaceAndErase(call, builder.CreatePtrAdd(stack, builder.CreateLoad(int64, used)));
    } else if (call->getIntrinsicID() == Intrinsic::stackrestore) {
      replaceAndErase(
          call, builder.CreateStore(builder.CreatePtrDiff(builder.getInt8Ty(), call->getArgOperand(0), stack), used));
    }
  }
  for (AllocaInst* array : dynamic) {
    builder.SetInsertPoint(array);
    const uint64_t padding = array->getAlign().value() - 1;
    Value* start =
        builder.CreateAnd(builder.CreateAdd(builder.CreateLoad(int64, used), builder.getInt64(padding)), ~padding);
    Value* count = builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.CreateZExt(array->getArraySize(), int64),
                                                 builder.getInt64(kStackBytes + 1));
    Value* end = builder.CreateAdd(
        start, builder.CreateMul(
                   count, builder.getInt64(function.getDataLayout().getTypeAllocSize(array->getAllocatedType()))));
    builder.CreateStore(end, used);
    Value* memory = builder.CreatePtrAdd(stack, start);
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateICmpUGT(end, builder.getInt64(kStackBytes)),
                                                     array->getIterator(), false));
    createFault(builder, abi::Fault::StackOverflow);
    replaceAndErase(array, memory);
  }
  runLlvmPasses(function, target, "mem2reg");
}

}  // namespace

void placePrivateMemory(SimdKernel& kernel) {
  Function& function = kernel.function();
  for (LifetimeIntrinsic* marker : collect<LifetimeIntrinsic>(function)) marker->eraseFromParent();
  giveEachThreadAStack(function, kernel.variant.target);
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
