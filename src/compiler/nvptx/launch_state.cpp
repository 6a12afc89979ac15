// Only the kernel sees its parameters, and a thread has no storage that all of its functions can name. So both go
// through shared memory, where each thread writes for itself and needs no barrier.

#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/nvptx/passes.h"
#include "compiler/prepare/passes.h"
#include "compiler/program/globals.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {
namespace {

GlobalVariable* createShared(Module& module, Type* type, const Twine& name) {
  return new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, UndefValue::get(type), name, nullptr,
                            GlobalValue::NotThreadLocal, kSharedSpace);
}

// Gives a declared function a block; empty if nothing calls the function.
std::optional<BasicBlock*> define(Module& module, StringRef name) {
  Function* function = module.getFunction(name);
  if (function == nullptr || function->use_empty()) return std::nullopt;
  function->setLinkage(GlobalValue::InternalLinkage);
  return BasicBlock::Create(module.getContext(), "", function);
}

Value* createThreadInBlock(IRBuilder<>& builder) {
  const auto read = [&](Intrinsic::ID id) { return builder.CreateIntrinsic(id, {}); };
  Value* plane =
      builder.CreateMul(read(Intrinsic::nvvm_read_ptx_sreg_tid_z), read(Intrinsic::nvvm_read_ptx_sreg_ntid_y));
  Value* row = builder.CreateAdd(plane, read(Intrinsic::nvvm_read_ptx_sreg_tid_y));
  return builder.CreateAdd(builder.CreateMul(row, read(Intrinsic::nvvm_read_ptx_sreg_ntid_x)),
                           read(Intrinsic::nvvm_read_ptx_sreg_tid_x));
}

}  // namespace

void passLaunchState(Variant& variant) {
  Module& module = *variant.module;
  runLlvmPasses(module, variant.target, "globaldce");
  variant.info.hasChildren = any_of(std::array{"cudaLaunchDevice", "cudaMemcpyAsync", "cudaMemsetAsync"},
                                    [&](StringRef name) { return module.getFunction(name) != nullptr; });
  variant.info.polls = effectsOf(module).reads;
  IRBuilder<> builder(module.getContext());
  if (const auto body = define(module, "__softwarp_launch_state")) {
    GlobalVariable* slot = createShared(module, builder.getPtrTy(), "launch_state");
    builder.SetInsertPoint(*body);
    builder.CreateRet(builder.CreateLoad(builder.getPtrTy(), slot));
    Argument* state = appendParameter(variant, builder.getPtrTy());
    builder.SetInsertPointPastAllocas(variant.kernel);
    builder.CreateStore(state, slot);
    variant.info.takesLaunchState = true;
  }
  if (const auto body = define(module, "__softwarp_thread_status")) {
    Type* status = builder.getInt16Ty();
    GlobalVariable* all = createShared(module, ArrayType::get(status, abi::kMaxBlockThreads), "thread_status");
    builder.SetInsertPoint(*body);
    builder.CreateRet(
        builder.CreateAddrSpaceCast(builder.CreateGEP(status, all, createThreadInBlock(builder)), builder.getPtrTy()));
    builder.SetInsertPointPastAllocas(variant.kernel);
    builder.CreateStore(builder.getInt16(0), builder.CreateCall((*body)->getParent()));
  }
}

}  // namespace softwarp::compiler
