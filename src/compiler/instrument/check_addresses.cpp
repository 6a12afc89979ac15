#include "compiler/instrument/check_addresses.h"

#include "compiler/support/builtins.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

// Variables, and the runtime's own structures, which the device library reaches through the block.
bool isOurs(const Value* pointer) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return all_of(objects, [](const Value* object) {
    if (const auto* load = dyn_cast<LoadInst>(object)) {
      const auto source = placementOf(getUnderlyingObject(load->getPointerOperand()));
      return source && source->place == Place::Block;
    }
    return isa<AllocaInst, GlobalVariable>(object);
  });
}

void checkBefore(Instruction& access, Value* pointer) {
  IRBuilder<> builder(&access);
  Type* int64 = builder.getInt64Ty();
  Value* distance = builder.CreateSub(builder.CreatePtrToInt(pointer, int64),
                                      createBlockField(builder, offsetof(abi::Block, arenaBegin), int64));
  Value* outside = builder.CreateICmpUGE(distance, createBlockField(builder, offsetof(abi::Block, arenaBytes), int64));
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(outside, access.getIterator(), false));
  createServiceCall(builder, offsetof(abi::Services, checkAddress), builder.getVoidTy(),
                    {placeStart(*access.getModule(), Place::Block), pointer});
}

}  // namespace

void checkAddresses(Variant& variant) {
  if (!variant.facts.checkAddresses) return;
  for (Function* function : definedFunctions(*variant.module)) {
    for (Instruction* instruction : collect(*function)) {
      for (Value* pointer : pointersUsedBy(*instruction)) {
        if (!isOurs(pointer)) checkBefore(*instruction, pointer);
      }
    }
  }
}

}  // namespace softwarp::compiler
