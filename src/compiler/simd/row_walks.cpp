// `for (j...) sum += a[i * n + j]`, with a row for each thread, is a gather in every iteration: 18 cycles for 16 lanes.
// Unrolled by the width of a vector, it is one load for each row and a transposition: 3 cycles an iteration.

#include <llvm/Transforms/Utils/LoopUtils.h>

#include "compiler/simd/analysis/accesses.h"
#include "compiler/simd/analysis/stride.h"
#include "compiler/simd/passes.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {
namespace {

constexpr size_t kLongestBody = 40;

bool walksRow(Instruction& instruction, const Loop& loop, const ShapeAnalysis& shapes, const Accesses& accesses) {
  const Access* access = accesses.of(&instruction);
  if (access == nullptr || access->members.size() > 1 || !access->isScattered(shapes.tile().partLanes) ||
      any_of(access->address.terms, std::mem_fn(&Term::mayRun))) {
    return false;
  }
  IRBuilder<> builder(&instruction);
  const auto* stride =
      dyn_cast_or_null<ConstantInt>(Stride(builder, shapes, &loop).of(getLoadStorePointerOperand(&instruction)));
  return stride != nullptr && stride->getSExtValue() == access->elementBytes();
}

// Returns false if there is no such loop.
bool markLoops(SimdKernel& kernel) {
  const Tile part = tilesOf(kernel.lanes, kernel.lanes.partLanes, 0).front();
  const ShapeAnalysis shapes(kernel.function(), &part);
  if (shapes.loops().empty() || part.lanes() < 4) return false;
  const Accesses accesses(shapes, kernel.variant.facts.allocationBits);
  bool found = false;
  for (Loop* loop : shapes.loops().getLoopsInPreorder()) {
    BasicBlock* body = loop->getHeader();
    if (loop->getNumBlocks() > 2 || body->size() > kLongestBody || shapes.divergentBranches().contains(body) ||
        any_of(*body,
               [](const Instruction& instruction) { return asWait(&instruction) || isCommunication(instruction); })) {
      continue;
    }
    if (none_of(to_vector(make_pointer_range(*body)),
                [&](Instruction* instruction) { return walksRow(*instruction, *loop, shapes, accesses); }))
      continue;
    loop->setLoopID(nullptr);
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", part.partLanes);
    addStringMetadataToLoop(loop, "llvm.loop.unroll.enable", 1);
    found = true;
  }
  return found;
}

}  // namespace

void unrollRowWalks(SimdKernel& kernel) {
  Function& function = kernel.function();
  // What `#pragma unroll 4` asks of a GPU's scheduler, parts do here.
  for (BasicBlock& block : function) block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
  if (!markLoops(kernel)) return;
  runLlvmPasses(function, kernel.variant.target,
                "simplifycfg<no-speculate-blocks;no-simplify-cond-branch>,forced-unroll,early-cse,adce,simplifycfg<no-"
                "speculate-blocks;no-simplify-cond-branch>");
  canonicalizeControlFlow(function, kernel.variant.target);
}

}  // namespace softwarp::compiler
