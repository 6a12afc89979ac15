#include "compiler/support/clock.h"

#include "abi/execution.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

// What a value is loaded from, if that lies `offset` bytes into it.
const Value* holderOfField(const Value* value, size_t offset) {
  const auto* load = dyn_cast_if_present<LoadInst>(value);
  if (load == nullptr) return nullptr;
  int64_t found = 0;
  const Value* holder = GetPointerBaseWithConstantOffset(load->getPointerOperand(), found, load->getDataLayout());
  return std::cmp_equal(found, offset) ? holder : nullptr;
}

}  // namespace

bool readsClock(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (call == nullptr) return false;
  const Value* services = holderOfField(call->getCalledOperand(), offsetof(abi::Services, nanoseconds));
  const Value* block = holderOfField(services, offsetof(abi::Block, services));
  const auto placement = block != nullptr ? placementOf(block) : std::nullopt;
  return placement && placement->place == Place::Block;
}

}  // namespace softwarp::compiler
