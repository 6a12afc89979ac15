#include <llvm/Analysis/ScopedNoAliasAA.h>

#include "compiler/nvptx/passes.h"
#include "compiler/program/globals.h"
#include "compiler/support/builtins.h"

namespace softwarp::compiler {
namespace {

bool isOutsideBuffers(const Value* pointer) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return all_of(objects, [](const Value* object) {
    return isa<AllocaInst>(object) || object->getType()->getPointerAddressSpace() == kSharedSpace;
  });
}

// Barriers and warp operations count as writing memory, but only so that nothing moves past them.
bool onlySynchronizes(const Instruction& instruction) {
  StringRef name = calleeName(&instruction);
  return isa<LifetimeIntrinsic>(instruction) || name == "llvm.trap" || name == "vprintf" || name == "__assertfail" ||
         name.starts_with("llvm.nvvm.bar") ||
         (isa<CallBase>(instruction) && cast<CallBase>(instruction).onlyAccessesInaccessibleMemory());
}

// What a store or an atomic is known to leave alone; null if nothing.
const MDNode* sparedBy(const Instruction& write) {
  return write.getMetadata(isa<AtomicRMWInst>(write) ? write.getContext().getMDKindID(kAtomicApartMark)
                                                     : unsigned{LLVMContext::MD_noalias});
}

}  // namespace

// A kernel that can learn of others' progress, by a fence or by what a volatile or atomic read gives, may be waiting
// for data that they write while it runs.
void markReadOnlyLoads(Variant& variant) {
  SmallPtrSet<const MDNode*, 8> spared;
  for (const Instruction& instruction : instructions(variant.kernel)) {
    if (!instruction.mayWriteToMemory() || onlySynchronizes(instruction)) continue;
    if (const auto* copy = dyn_cast<MemIntrinsic>(&instruction); copy != nullptr && isOutsideBuffers(copy->getDest()))
      continue;
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return;
    if (isOutsideBuffers(instruction.getOperand(isa<StoreInst>(instruction) ? 1 : 0))) continue;
    const bool onlyCounts = isa<AtomicRMWInst>(instruction) && instruction.use_empty() &&
                            cast<AtomicRMWInst>(instruction).getOrdering() == AtomicOrdering::Monotonic;
    if (!isa<StoreInst>(instruction) && !onlyCounts) return;
    spared.insert(sparedBy(instruction));
  }
  for (LoadInst* load : collect<LoadInst>(*variant.kernel)) {
    const MDNode* scope = load->getMetadata(LLVMContext::MD_alias_scope);
    const auto mayChange = [&](const MDNode* apart) { return ScopedNoAliasAAResult::mayAliasInScopes(scope, apart); };
    if (scope != nullptr && load->isSimple() && !isOutsideBuffers(load->getPointerOperand()) &&
        none_of(spared, mayChange))
      load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load->getContext(), {}));
  }
}

}  // namespace softwarp::compiler
