#include <llvm/IR/IntrinsicsAArch64.h>
#include <llvm/IR/IntrinsicsX86.h>

#include "compiler/native/passes.h"

namespace softwarp::compiler {
namespace {

constexpr uint64_t kX86FlushBits = 0x8040;    // MXCSR: flush to zero, denormals are zero
constexpr uint64_t kArmFlushBit = 1U << 24U;  // FPCR.FZ

// Sets the mode, and returns a function that writes the code to restore it.
std::function<void()> enterFlushMode(IRBuilder<>& builder, const Triple& triple) {
  if (!triple.isX86()) {
    Value* old = builder.CreateIntrinsic(Intrinsic::aarch64_get_fpcr, {});
    builder.CreateIntrinsic(Intrinsic::aarch64_set_fpcr, {builder.CreateOr(old, kArmFlushBit)});
    return [&builder, old] { builder.CreateIntrinsic(Intrinsic::aarch64_set_fpcr, {old}); };
  }
  Value* old = builder.CreateAlloca(builder.getInt32Ty());
  Value* flushing = builder.CreateAlloca(builder.getInt32Ty());
  builder.CreateIntrinsic(Intrinsic::x86_sse_stmxcsr, {old});
  builder.CreateStore(builder.CreateOr(builder.CreateLoad(builder.getInt32Ty(), old), kX86FlushBits), flushing);
  builder.CreateIntrinsic(Intrinsic::x86_sse_ldmxcsr, {flushing});
  return [&builder, old] { builder.CreateIntrinsic(Intrinsic::x86_sse_ldmxcsr, {old}); };
}

}  // namespace

// Around a call, since LLVM is free to move arithmetic past a change of mode within one function.
void setFlushMode(Variant& variant) {
  if (!variant.flushesByMode) return;
  Function* kernel = variant.kernel;
  kernel->setName("kernel");
  kernel->setLinkage(GlobalValue::InternalLinkage);
  variant.kernel =
      Function::Create(kernel->getFunctionType(), GlobalValue::ExternalLinkage, abi::kEntrySymbol, *variant.module);
  IRBuilder<> builder(BasicBlock::Create(kernel->getContext(), "", variant.kernel));
  const auto restore = enterFlushMode(builder, variant.module->getTargetTriple());
  builder.CreateCall(kernel, to_vector_of<Value*>(make_pointer_range(variant.kernel->args())));
  restore();
  builder.CreateRetVoid();
}

}  // namespace softwarp::compiler
