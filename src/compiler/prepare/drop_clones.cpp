// A kernel that never reads threadIdx.y, launched with blocks of 32x8, has eight copies of each thread. In step, as a
// GPU runs them, the copies load the same values and store the same results, so `x[i] += a` adds once. Run in turn they
// would add eight times. One copy gives the GPU's result, with an eighth of the work.

#include "compiler/prepare/passes.h"
#include "compiler/support/builtins.h"

namespace softwarp::compiler {
namespace {

// Whether it matters how many threads do this, even if all do it alike.
bool countsThreads(const Instruction& instruction) {
  if (const auto read = asIndexRead(&instruction)) return read->index == Index::Linear;
  if (const auto wait = asWait(&instruction)) return wait->kind() != abi::Wait::Barrier;
  if (isa<CallBase>(instruction)) return !isa<IntrinsicInst>(instruction);
  return isCommunication(instruction) || isa<FenceInst>(instruction);
}

}  // namespace

void dropClones(Variant& variant) {
  abi::Dim3& size = variant.facts.blockSize;
  if (!variant.mayUseSimd || size.x * size.y * size.z == 0) return;
  std::array<bool, kDimensions> isRead = {};
  for (const Instruction& instruction : instructions(variant.kernel)) {
    if (countsThreads(instruction)) return;
    if (const auto read = asIndexRead(&instruction); read && read->index == Index::Thread)
      isRead[read->dimension] = true;
  }
  size = {isRead[0] ? size.x : 1, isRead[1] ? size.y : 1, isRead[2] ? size.z : 1};
}

}  // namespace softwarp::compiler
