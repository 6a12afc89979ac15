// A GPU starts a block about every nanosecond, and a thread that loads one value and waits for it keeps too little
// memory traffic in flight. So in a large grid of short threads, each block runs several of the program's, one after
// another. The assembler then starts the loads of all of them together.

#include <llvm/IR/IntrinsicsNVPTX.h>

#include "compiler/nvptx/passes.h"
#include "compiler/program/globals.h"
#include "compiler/support/builtins.h"
#include "compiler/support/cloning.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {
namespace {

constexpr unsigned kBlocksTogether = 4;
constexpr unsigned kMostInstructions = 1000;

// A thread that has returned from one block is already at work in the next, so threads must never meet.
bool knowsItsBlock(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallBase>(&instruction))
    return !isa<IntrinsicInst>(call) || call->isConvergent() || calleeName(call) == "llvm.nvvm.exit";
  return instruction.isVolatile() || isa<FenceInst>(instruction) ||
         (instruction.isAtomic() && !instruction.use_empty());
}

bool canFuse(Function& kernel) {
  const auto isShared = [](const GlobalVariable& variable) {
    return variable.getAddressSpace() == kSharedSpace && !variable.use_empty();
  };
  const auto isChanged = [](const Argument& argument) {
    return argument.hasByValAttr() && !argument.onlyReadsMemory();
  };
  return kernel.getInstructionCount() <= kMostInstructions && LoopInfo(DominatorTree(kernel)).empty() &&
         none_of(instructions(kernel), knowsItsBlock) && none_of(kernel.getParent()->globals(), isShared) &&
         none_of(kernel.args(), isChanged);
}

// Writes a copy of the kernel's body as the block `index`, and leaves the builder after it.
void runBlock(IRBuilder<>& builder, ArrayRef<BasicBlock*> body, Value* index, Value* count) {
  Function* kernel = builder.GetInsertBlock()->getParent();
  ValueToValueMapTy copies;
  const auto blocks = cloneBlocks(body, copies, *kernel);
  builder.CreateBr(blocks.front());
  builder.SetInsertPoint(BasicBlock::Create(kernel->getContext(), "", kernel));
  for (BasicBlock* block : blocks) {
    for (Instruction& instruction : make_early_inc_range(*block)) {
      const StringRef name = calleeName(&instruction);
      if (name == "llvm.nvvm.read.ptx.sreg.ctaid.x") {
        replaceAndErase(&instruction, index);
      } else if (name == "llvm.nvvm.read.ptx.sreg.nctaid.x") {
        replaceAndErase(&instruction, count);
      } else if (isa<ReturnInst>(instruction)) {
        ReplaceInstWithInst(&instruction, BranchInst::Create(builder.GetInsertBlock()));
      }
    }
  }
}

}  // namespace

void fuseBlocksForGpu(Variant& variant) {
  if (!variant.facts.largeGrid || variant.info.takesLaunchState || !canFuse(*variant.kernel)) return;
  Argument* count = appendParameter(variant, Type::getInt32Ty(variant.module->getContext()));
  Function& kernel = *variant.kernel;
  BasicBlock& entry = kernel.getEntryBlock();
  entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  const auto body = to_vector(drop_begin(make_pointer_range(kernel)));
  entry.getTerminator()->eraseFromParent();

  IRBuilder<> builder(&entry);
  const auto createBlock = [&](const Twine& name) { return BasicBlock::Create(kernel.getContext(), name, &kernel); };
  const auto plus = [&](Value* index, unsigned more) {
    return builder.CreateAdd(index, builder.getInt32(more), "", true, true);
  };
  Value* first = builder.CreateMul(builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_ctaid_x, {}),
                                   builder.getInt32(kBlocksTogether), "", true, true);
  Value* end = builder.CreateBinaryIntrinsic(Intrinsic::umin, plus(first, kBlocksTogether), count);
  BasicBlock* whole = createBlock("whole");
  BasicBlock* test = createBlock("test");
  BasicBlock* rest = createBlock("rest");
  BasicBlock* done = createBlock("done");
  builder.CreateCondBr(builder.CreateICmpULT(plus(first, kBlocksTogether - 1), count), whole, test);

  // These copies go on to the loop's test, since a guard that led to the end would keep the last one's loads behind.
  PHINode* index = PHINode::Create(builder.getInt32Ty(), 3, "", test);
  index->addIncoming(first, &entry);
  builder.SetInsertPoint(whole);
  for (unsigned block = 0; block < kBlocksTogether; ++block) runBlock(builder, body, plus(first, block), count);
  index->addIncoming(plus(first, kBlocksTogether), builder.GetInsertBlock());
  builder.CreateBr(test);

  builder.SetInsertPoint(test);
  builder.CreateCondBr(builder.CreateICmpULT(index, end), rest, done);
  builder.SetInsertPoint(rest);
  runBlock(builder, body, index, count);
  index->addIncoming(plus(index, 1), builder.GetInsertBlock());
  keepRolled(*builder.CreateBr(test));

  builder.SetInsertPoint(done);
  builder.CreateRetVoid();
  runLlvmPasses(kernel, variant.target, "simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg");
  variant.info.blocksTogether = kBlocksTogether;
}

}  // namespace softwarp::compiler
