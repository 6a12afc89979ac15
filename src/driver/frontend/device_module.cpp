#include "driver/frontend/device_module.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "abi/layout.h"
#include "driver/support/files.h"

namespace softwarp::driver {
namespace {

using namespace llvm;

struct BuiltinVariable {
  const char* name;
  std::array<Intrinsic::ID, 3> fields;
};

#define FIELDS_OF(name)                                                                \
  {Intrinsic::nvvm_read_ptx_sreg_##name##_x, Intrinsic::nvvm_read_ptx_sreg_##name##_y, \
   Intrinsic::nvvm_read_ptx_sreg_##name##_z}
constexpr BuiltinVariable kBuiltinVariables[] = {{"threadIdx", FIELDS_OF(tid)},
                                                 {"blockIdx", FIELDS_OF(ctaid)},
                                                 {"blockDim", FIELDS_OF(ntid)},
                                                 {"gridDim", FIELDS_OF(nctaid)}};
#undef FIELDS_OF

constexpr unsigned kFieldBytes = 4;

// `threadIdx.y`: a load of one field, at `offset` bytes from the variable.
void replaceFieldLoads(Value* pointer, uint64_t offset, const BuiltinVariable& builtin, const DataLayout& layout) {
  for (User* user : make_early_inc_range(pointer->users())) {
    APInt step(64, 0);
    if (auto* load = dyn_cast<LoadInst>(user)) {
      if (!load->getType()->isIntegerTy(32) || offset % kFieldBytes != 0 || offset >= 3 * kFieldBytes) continue;
      load->replaceAllUsesWith(IRBuilder<>(load).CreateIntrinsic(builtin.fields[offset / kFieldBytes], {}));
      load->eraseFromParent();
    } else if (auto* field = dyn_cast<GEPOperator>(user); field && field->accumulateConstantOffset(layout, step)) {
      replaceFieldLoads(field, offset + step.getZExtValue(), builtin, layout);
    } else if (isa<AddrSpaceCastOperator>(user)) {
      replaceFieldLoads(user, offset, builtin, layout);
    }
  }
}

Value* makeLocalCopy(Function& function, GlobalVariable& variable, const BuiltinVariable& builtin) {
  IRBuilder<> builder(&*function.getEntryBlock().begin());
  Value* copy = builder.CreateAlloca(variable.getValueType(), nullptr, builtin.name);
  builder.SetInsertPointPastAllocas(&function);
  for (const auto [index, field] : enumerate(builtin.fields)) {
    builder.CreateStore(builder.CreateIntrinsic(field, {}),
                        builder.CreateConstInBoundsGEP1_32(builder.getInt32Ty(), copy, index));
  }
  return copy;
}

// `dim3 size = blockDim` or `min(threadIdx.x, n)`: each function that needs an address gets a copy of its own.
void replaceAddresses(GlobalVariable& variable, const BuiltinVariable& builtin) {
  Constant* generic = ConstantExpr::getPointerCast(&variable, PointerType::getUnqual(variable.getContext()));
  convertUsersOfConstantsToInstructions(generic, nullptr, false);
  DenseMap<Function*, Value*> copies;
  for (Use& use : make_early_inc_range(generic->uses())) {
    auto* user = dyn_cast<Instruction>(use.getUser());
    if (user == nullptr) continue;
    Value*& copy = copies[user->getFunction()];
    if (copy == nullptr) copy = makeLocalCopy(*user->getFunction(), variable, builtin);
    use.set(copy);
  }
}

void lowerBuiltinVariables(Module& module) {
  for (const BuiltinVariable& builtin : kBuiltinVariables) {
    GlobalVariable* variable = module.getNamedGlobal(builtin.name);
    if (variable == nullptr) continue;
    replaceFieldLoads(variable, 0, builtin, module.getDataLayout());
    variable->removeDeadConstantUsers();
    replaceAddresses(*variable, builtin);
    variable->removeDeadConstantUsers();
    if (variable->use_empty()) variable->eraseFromParent();
  }
}

// For nvlink, Clang lists what only the host refers to, so that archive members are kept. We use the host linker.
void dropHostReferences(Module& module) {
  GlobalVariable* list = module.getNamedGlobal("__clang_gpu_used_external");
  if (list == nullptr) return;
  removeFromUsedLists(module, [&](const Constant* used) { return used == list; });
  list->removeDeadConstantUsers();
  list->eraseFromParent();
}

void listSymbols(const Module& module, DeviceCode& code) {
  LLVMContext context;
  const auto file = MemoryBuffer::getFile(toolkitPath(abi::layout::kDeviceLibrary).string());
  const auto library = file ? expectedToOptional(getLazyBitcodeModule(**file, context)) : std::nullopt;
  constexpr unsigned kSharedAddressSpace = 3;
  for (const GlobalValue& symbol : module.global_values()) {
    const StringRef name = symbol.getName();
    if (symbol.hasLocalLinkage() || name.starts_with("llvm.") || symbol.getAddressSpace() == kSharedAddressSpace)
      continue;
    if (!symbol.isDeclaration()) {
      code.exports.push_back(name.str());
    } else if (!library || (*library)->getNamedValue(name) == nullptr) {
      code.imports.push_back(name.str());
    }
  }
}

}  // namespace

DeviceCode finishDeviceModule(Module& module, bool relocatable) {
  lowerBuiltinVariables(module);
  dropHostReferences(module);
  DeviceCode code;
  if (relocatable) listSymbols(module, code);
  raw_string_ostream stream(code.bitcode);
  WriteBitcodeToFile(module, stream);
  return code;
}

}  // namespace softwarp::driver
