#include "compiler/simd/passes.h"

namespace softwarp::compiler {

// The counter only ever grows, and a vote is the difference across it. So nothing has to clear it, which would take a
// third barrier.
void lowerBarrierCounts(SimdKernel& kernel) {
  GlobalVariable* counter = nullptr;
  for (const WaitCall wait : collectWaits(kernel.function())) {
    if (wait.kind() != abi::Wait::NamedBarrier || !PatternMatch::match(wait.mask(), PatternMatch::m_Zero())) continue;
    if (counter == nullptr) counter = kernel.allocateFrame("votes", sizeof(uint32_t));
    IRBuilder<> builder(wait.call);
    Value* before = builder.CreateLoad(builder.getInt32Ty(), counter);
    createWait(builder, abi::Wait::Barrier);
    builder.CreateAtomicRMW(AtomicRMWInst::Add, counter, wait.value(), {}, AtomicOrdering::Monotonic,
                            SyncScope::SingleThread);
    createWait(builder, abi::Wait::Barrier);
    replaceAndErase(wait.call, builder.CreateSub(builder.CreateLoad(builder.getInt32Ty(), counter), before));
  }
}

}  // namespace softwarp::compiler
