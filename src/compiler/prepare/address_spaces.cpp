#include <llvm/IR/ReplaceConstant.h>

#include "compiler/prepare/passes.h"
#include "compiler/program/globals.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

// Every `extern __shared__` array names the same memory, and LLVM takes different variables to be apart.
void mergeSharedAliases(Module& module) {
  DenseMap<uint64_t, GlobalVariable*> byOffset;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    const auto placement = placementOf(&variable);
    if (!placement || placement->place != Place::Shared || variable.getName().starts_with("softwarp.")) continue;
    GlobalVariable* first = byOffset.try_emplace(placement->offset, &variable).first->second;
    if (first == &variable) continue;
    variable.replaceAllUsesWith(first);
    variable.eraseFromParent();
  }
}

void accessThroughGenericPointer(Instruction& access) {
  const unsigned operand = isa<StoreInst>(access) ? StoreInst::getPointerOperandIndex() : 0;
  IRBuilder<> builder(&access);
  access.setOperand(operand, builder.CreateAddrSpaceCast(access.getOperand(operand), builder.getPtrTy()));
}

// A pointer in the shared space is an offset, which PTX code keeps in 32 bits. All other spaces are generic.
void lowerSharedCast(AddrSpaceCastInst& conversion) {
  IRBuilder<> builder(&conversion);
  Value* start = placeStart(*conversion.getModule(), Place::Shared);
  Value* source = conversion.getPointerOperand();
  Type* int64 = builder.getInt64Ty();
  if (conversion.getDestAddressSpace() == kSharedSpace) {
    Value* offset = builder.CreateSub(builder.CreatePtrToInt(source, int64), builder.CreatePtrToInt(start, int64));
    replaceAndErase(&conversion, builder.CreateIntToPtr(offset, conversion.getType()));
  } else if (conversion.getSrcAddressSpace() == kSharedSpace) {
    Value* offset = builder.CreateZExt(builder.CreatePtrToInt(source, builder.getInt32Ty()), int64);
    // Through an integer, because the result may point into any shared variable.
    Value* address = builder.CreateAdd(builder.CreatePtrToInt(start, int64), offset);
    replaceAndErase(&conversion, builder.CreateIntToPtr(address, conversion.getType()));
  }
}

}  // namespace

void flattenAddressSpaces(Variant& variant) {
  Module& module = *variant.module;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (variable.getAddressSpace() != kGenericSpace) moveToGenericSpace(variable);
  }
  mergeSharedAliases(module);

  for (Function* function : definedFunctions(module)) {
    for (Instruction* instruction : collect(*function)) {
      if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction))
        accessThroughGenericPointer(*instruction);
    }
  }
  SmallVector<Constant*> sharedCasts;
  for (GlobalVariable& variable : module.globals()) {
    for (User* user : variable.users()) {
      if (isa<AddrSpaceCastOperator>(user) && isa<Constant>(user) &&
          user->getType()->getPointerAddressSpace() == kSharedSpace) {
        sharedCasts.push_back(cast<Constant>(user));
      }
    }
  }
  convertUsersOfConstantsToInstructions(sharedCasts, nullptr, true, /*IncludeSelf=*/true);
  for (Function* function : definedFunctions(module)) {
    for (AddrSpaceCastInst* conversion : collect<AddrSpaceCastInst>(*function)) lowerSharedCast(*conversion);
    // gdb finds the end of a prologue by the frame pointer.
    if (!variant.isDebug()) function->removeFnAttr("frame-pointer");
  }

  keepOnlyKernelVisible(variant);
  variant.target.adopt(module);
}

}  // namespace softwarp::compiler
