// What connects the thread engine to the checker.

#include "runtime/cpu/strand.h"

namespace softwarp::runtime::cpu {
namespace {

uint64_t wait(abi::Thread* thread, abi::Wait kind, uint32_t site, uint32_t mask, uint32_t operand, uint64_t value) {
  const Strand& strand = Strand::of(thread->block);
  checker::BlockOrder& order = strand.check().order();
  checker::Lane& lane = strand.checkedLane();
  order.arrive(lane, kind, mask, operand);
  const uint64_t result = ThreadEngine::wait(thread, kind, site, mask, operand, value);
  order.resume(lane, strand.hasForcedBarrier());
  return result;
}

void pause(abi::Block* block) {
  Strand::of(block).check().pause();
  kServices.pause(block);
}

// The stacks hold the copies that calls make of their arguments.
bool isRuntimeMemory(abi::Block* block, const void* address) {
  Strand& strand = Strand::of(block);
  return strand.isOnStack(address) || reachableAround(strand, address).has_value();
}

void stop(abi::Block* block, bool isDeadlock) {
  Strand::of(block).raise(isDeadlock ? FaultRecord{cudaErrorLaunchTimeout, "stopped, since it would never end"}
                                     : FaultRecord{cudaErrorIllegalAddress, "stopped after a million bad accesses"});
}

}  // namespace

const checker::Surroundings kSurroundings = {isRuntimeMemory, stop};

const abi::Services& checkedServices() {
  static const abi::Services kChecked = [] {
    abi::Services services = kServices;
    services.wait = wait;
    services.pause = pause;
    return services;
  }();
  return kChecked;
}

}  // namespace softwarp::runtime::cpu
