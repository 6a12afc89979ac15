#include "driver/frontend/builtin_variables.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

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

clang::SourceLocation locationOf(const User* user, clang::SourceManager& sources) {
  const auto* instruction = dyn_cast<Instruction>(user);
  const DILocation* place = instruction != nullptr ? instruction->getDebugLoc().get() : nullptr;
  const auto file = place != nullptr ? sources.getFileManager().getOptionalFileRef(place->getFilename()) : std::nullopt;
  return file ? sources.translateFileLineCol(*file, place->getLine(), std::max(place->getColumn(), 1U))
              : clang::SourceLocation();
}

}  // namespace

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

void rejectBuiltinVariables(Module& module, clang::CompilerInstance& compiler) {
  clang::DiagnosticsEngine& diagnostics = compiler.getDiagnostics();
  for (const BuiltinVariable& builtin : kBuiltinVariables) {
    GlobalVariable* variable = module.getNamedGlobal(builtin.name);
    if (variable == nullptr || !variable->isDeclaration()) continue;
    convertUsersOfConstantsToInstructions(variable);
    for (const User* user : variable->users()) {
      const unsigned error = diagnostics.getCustomDiagID(
          clang::DiagnosticsEngine::Error,
          "%0 exists only in device code; in a __host__ __device__ function, put it under #ifdef __CUDA_ARCH__");
      diagnostics.Report(locationOf(user, compiler.getSourceManager()), error) << builtin.name;
    }
  }
}

}  // namespace softwarp::driver
