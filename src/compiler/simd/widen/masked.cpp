#include "compiler/simd/widen/masked.h"

#include "compiler/simd/crossing.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {

bool isAllOnes(const Value* mask) {
  return mask == nullptr || (isa<Constant>(mask) && cast<Constant>(mask)->isAllOnesValue());
}

MaskedMemory::MaskedMemory(Chunk& chunk, const Access& access)
    : chunk_(chunk), builder_(chunk.builder), access_(access), alignment_(access.elementBytes()) {
  for (const Access::Member& member : access.members)
    alignment_ = std::min(alignment_, getLoadStoreAlignment(member.instruction));
}

template <class Made>
Made* MaskedMemory::scoped(Made* made) const {
  made->copyMetadata(*access_.first(), {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
  return made;
}

// What no active lane needs goes to the stack.
Value* MaskedMemory::orHarmless(Value* mask, Value* pointers, Type* type) {
  if (isAllOnes(mask)) return pointers;
  Value* harmless = createTemporary(builder_, type);
  if (const auto* vector = dyn_cast<VectorType>(pointers->getType()))
    harmless = builder_.CreateVectorSplat(vector->getElementCount(), harmless);
  return builder_.CreateSelect(mask, pointers, harmless);
}

// Shared memory and the frame belong to one worker and have slack round them. So the neighbours of a wanted element can
// be read, and written back as they were.
bool MaskedMemory::canIgnoreMask(const Value* mask) const {
  const auto placement = placementOf(getUnderlyingObject(access_.address.base));
  return !chunk_.target.hasMaskRegisters() && mask->getType()->isVectorTy() && placement &&
         (placement->place == Place::Shared || placement->place == Place::Frame);
}

Value* MaskedMemory::wholeVectorAt(Value* pointer, Value* mask, Type* type) {
  // An array with an element for each lane is always indexed in range.
  if (isa<Constant>(mask) || isIndexedByLane(getUnderlyingObject(access_.address.base))) return pointer;
  return orHarmless(builder_.CreateOrReduce(mask), pointer, type);
}

Value* MaskedMemory::load(Type* type, Value* pointer, Value* mask) {
  if (isAllOnes(mask) || !type->isVectorTy())
    return scoped(builder_.CreateAlignedLoad(type, orHarmless(mask, pointer, type), alignment_));
  if (canIgnoreMask(mask)) return builder_.CreateAlignedLoad(type, wholeVectorAt(pointer, mask, type), alignment_);
  return scoped(builder_.CreateMaskedLoad(type, pointer, alignment_, mask));
}

void MaskedMemory::store(Value* value, Value* pointer, Value* mask) {
  Type* type = value->getType();
  if (isAllOnes(mask) || !type->isVectorTy()) {
    scoped(builder_.CreateAlignedStore(value, orHarmless(mask, pointer, type), alignment_));
  } else if (canIgnoreMask(mask)) {
    pointer = wholeVectorAt(pointer, mask, type);
    builder_.CreateAlignedStore(
        builder_.CreateSelect(mask, value, builder_.CreateAlignedLoad(type, pointer, alignment_)), pointer, alignment_);
  } else {
    scoped(builder_.CreateMaskedStore(value, pointer, alignment_, mask));
  }
}

void MaskedMemory::stream(Value* vector, Value* pointer) {
  const int64_t bytes = chunk_.tile.partLanes * access_.elementBytes();
  StoreInst* store = scoped(builder_.CreateAlignedStore(vector, pointer, Align(std::min(bytes, kCacheLineBytes))));
  store->setMetadata(LLVMContext::MD_nontemporal,
                     MDNode::get(store->getContext(), ConstantAsMetadata::get(builder_.getInt32(1))));
}

Value* MaskedMemory::gather(Type* type, Value* pointers, Value* mask) {
  if (!chunk_.target.hasGather(access_.elementBytes() * 8))
    pointers = orHarmless(std::exchange(mask, nullptr), pointers, access_.type());
  return scoped(builder_.CreateMaskedGather(type, pointers, alignment_, mask));
}

void MaskedMemory::scatter(Value* vector, Value* pointers, Value* mask) {
  if (!chunk_.target.hasScatter(access_.elementBytes() * 8))
    pointers = orHarmless(std::exchange(mask, nullptr), pointers, access_.type());
  scoped(builder_.CreateMaskedScatter(vector, pointers, alignment_, mask));
}

}  // namespace softwarp::compiler
