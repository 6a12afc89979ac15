#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/ReplaceConstant.h>

#include "abi/gpu.h"
#include "compiler/nvptx/passes.h"
#include "compiler/program/globals.h"
#include "compiler/support/llvm_passes.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

// A variable that the runtime writes after it has loaded the module.
GlobalVariable* exported(Module& module, StringRef name, Type* type, unsigned space) {
  if (GlobalVariable* known = module.getNamedGlobal(name)) return known;
  return new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage, Constant::getNullValue(type), name,
                            nullptr, GlobalValue::NotThreadLocal, space, /*isExternallyInitialized=*/true);
}

Value* createInvariantLoad(IRBuilder<>& builder, Value* slot) {
  LoadInst* load = builder.CreateLoad(builder.getPtrTy(kGlobalSpace), slot);
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load->getContext(), {}));
  return load;
}

Value* createAddress(Function& function, Placement placement, const Variant& variant) {
  IRBuilder<> builder(function.getContext());
  builder.SetInsertPointPastAllocas(&function);
  const bool hasRoom = variant.constantBytes + sizeof(void*) <= kConstantMemoryBytes;
  GlobalVariable* start = exported(*variant.module, abi::kGlobalsSymbol, builder.getPtrTy(kGlobalSpace),
                                   hasRoom ? kConstantSpace : kGlobalSpace);
  Value* address =
      builder.CreateInBoundsPtrAdd(createInvariantLoad(builder, start), builder.getInt64(placement.offset));
  if (placement.place == Place::Managed) address = createInvariantLoad(builder, address);
  return builder.CreateAddrSpaceCast(address, builder.getPtrTy());
}

// Another variant could not follow a pointer into this one's constant memory, so generic pointers lead to the buffer.
void redirectToBuffer(GlobalVariable& variable, Placement placement, const Variant& variant) {
  convertUsersOfConstantsToInstructions(&variable);
  DenseMap<Function*, Value*> addresses;
  const auto addressIn = [&](Instruction* user) {
    Value*& address = addresses[user->getFunction()];
    return address != nullptr ? address : address = createAddress(*user->getFunction(), placement, variant);
  };
  for (Use& use : make_early_inc_range(variable.uses())) {
    auto* user = dyn_cast<Instruction>(use.getUser());
    if (user == nullptr) continue;
    if (isa<AddrSpaceCastInst>(user) && user->getType()->getPointerAddressSpace() == kGenericSpace) {
      replaceAndErase(user, addressIn(user));
    } else if (variable.getAddressSpace() == kGenericSpace) {
      use.set(addressIn(user));
    } else if (variable.getAddressSpace() == kGlobalSpace) {
      use.set(cast<Instruction>(addressIn(user))->getOperand(0));
    }
  }
}

GlobalVariable* mirrorOf(const Variant& variant) {
  Type* bytes = ArrayType::get(Type::getInt8Ty(variant.module->getContext()), variant.constantBytes);
  return exported(*variant.module, abi::kConstantsSymbol, bytes, kConstantSpace);
}

// Whether it tells constant memory from other kinds by a generic address.
bool looksForConstantMemory(const Instruction& instruction) {
  if (const auto* conversion = dyn_cast<AddrSpaceCastInst>(&instruction))
    return conversion->getDestAddressSpace() == kConstantSpace;
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (call == nullptr) return false;
  if (const auto* text = dyn_cast<InlineAsm>(call->getCalledOperand()))
    return text->getAsmString().contains("cvta.to.const") || text->getAsmString().contains("isspacep");
  return call->getIntrinsicID() == Intrinsic::nvvm_isspacep_const ||
         call->getIntrinsicID() == Intrinsic::nvvm_isspacep_global;
}

// Such an instruction has to see the mirror's address for one in the buffer.
void showMirror(Instruction& user, const Variant& variant) {
  IRBuilder<> builder(&user);
  for (Use& operand : isa<CallInst>(user) ? cast<CallInst>(user).args() : user.operands()) {
    Type* type = operand->getType();
    if (type != builder.getPtrTy() && type != builder.getInt64Ty()) continue;
    const auto integer = [&](Value* address) { return builder.CreateBitOrPointerCast(address, builder.getInt64Ty()); };
    Value* offset =
        builder.CreateSub(integer(operand), integer(createAddress(*user.getFunction(), {Place::Globals, 0}, variant)));
    Value* mirrored =
        builder.CreateAdd(integer(builder.CreateAddrSpaceCast(mirrorOf(variant), builder.getPtrTy())), offset);
    operand.set(builder.CreateSelect(builder.CreateICmpULT(offset, builder.getInt64(variant.constantBytes)),
                                     builder.CreateBitOrPointerCast(mirrored, type), operand));
  }
}

void redirectToMirror(GlobalVariable& variable, Placement placement, const Variant& variant) {
  IRBuilder<> builder(variable.getContext());
  GlobalVariable* mirror = mirrorOf(variant);
  mirror->setAlignment(std::max(mirror->getAlign().valueOrOne(), variable.getAlign().valueOrOne()));
  variable.replaceAllUsesWith(builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), mirror, placement.offset));
}

// The driver reads the texts of printf and assert from the module.
bool isText(const GlobalVariable& variable) {
  const auto* data = variable.hasInitializer() ? dyn_cast<ConstantDataArray>(variable.getInitializer()) : nullptr;
  return data != nullptr && data->isCString() && variable.hasGlobalUnnamedAddr();
}

}  // namespace

void importVariables(Variant& variant) {
  Module& module = *variant.module;
  for (GlobalVariable* variable : to_vector(make_pointer_range(module.globals()))) {
    const auto placement = placementOf(variable);
    if (!placement || placement->place == Place::Shared || isText(*variable)) continue;
    redirectToBuffer(*variable, *placement, variant);
    if (variable->getAddressSpace() == kConstantSpace && variable->isDeclaration() && !variable->use_empty())
      redirectToMirror(*variable, *placement, variant);
  }
  for (Function* function : definedFunctions(module)) {
    for (Instruction* instruction : collect(*function)) {
      if (variant.constantBytes != 0 && looksForConstantMemory(*instruction)) showMirror(*instruction, variant);
    }
  }
  runLlvmPasses(module, variant.target, "globaldce,function(infer-address-spaces,early-cse,adce)");
}

}  // namespace softwarp::compiler
