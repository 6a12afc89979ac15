// A block of 8x8 fills half a vector with each row, and one of a single thread fills one lane. But threads that share
// nothing and never wait cannot tell which block they are in, so neighbouring blocks can run as one wider block.

#include "compiler/prepare/passes.h"
#include "compiler/support/builtins.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

using namespace PatternMatch;

constexpr unsigned kLeastThreads = 64;
constexpr double kLeastFill = 0.85;

bool knowsItsBlock(const Instruction& instruction) {
  if (const auto read = asIndexRead(&instruction)) return read->index == Index::Linear;
  if (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction)) return true;
  return instruction.isVolatile() || any_of(instruction.operand_values(), [](const Value* operand) {
           const auto placement =
               placementOf(operand->getType()->isPointerTy() ? getUnderlyingObject(operand) : operand);
           return isa<ConstantExpr>(operand) ? !placement || placement->place == Place::Shared
                                             : placement && placement->place == Place::Shared;
         });
}

unsigned blocksToFuse(const abi::Dim3& size, unsigned vectorLanes) {
  unsigned blocks = 1;
  const auto isGood = [&] {
    const unsigned row = blocks * size.x;
    return row >= kLeastFill * static_cast<double>(alignTo(row, vectorLanes)) && row * size.y * size.z >= kLeastThreads;
  };
  while (!isGood() && (blocks + 1) * size.x * size.y * size.z <= abi::kMaxBlockThreads) ++blocks;
  return isGood() ? blocks : 1;
}

bool isRead(const Value* value, Index index) {
  const auto read = asIndexRead(value);
  return read && read->index == index && read->dimension == 0;
}

// `blockIdx.x * blockDim.x + threadIdx.x` means the same in the wider block, and stays as simple as it is.
bool isGlobalIndex(Instruction& instruction, unsigned width) {
  Value* start = nullptr;
  Value* thread = nullptr;
  Value* block = nullptr;
  if (!match(&instruction, m_Add(m_Value(start), m_Value(thread)))) return false;
  if (isRead(start, Index::Thread)) std::swap(start, thread);
  return isRead(thread, Index::Thread) && match(start, m_c_Mul(m_Value(block), m_SpecificInt(width))) &&
         isRead(block, Index::Block);
}

}  // namespace

// Only for a kernel that has proved itself, since a fault in fused blocks cannot be laid to one of them.
void fuseBlocks(Variant& variant) {
  abi::Dim3& size = variant.facts.blockSize;
  if (!variant.mayUseSimd || !variant.facts.smallGrid || size.x * size.y * size.z == 0) return;
  Function& kernel = *variant.kernel;
  const unsigned blocks = blocksToFuse(size, variant.target.vectorLanes());
  if (blocks == 1 || any_of(instructions(kernel), knowsItsBlock)) return;

  variant.info.improvable = !variant.facts.isHot;
  if (!variant.facts.isHot) return;

  const std::vector<Instruction*> original = collect(kernel);
  IRBuilder<> builder(kernel.getContext());
  builder.SetInsertPointPastAllocas(&kernel);
  Value* width = builder.getInt32(size.x);
  CallInst* first = createIndexRead(builder, Index::Block);
  first->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, INT32_MAX / size.x)));
  CallInst* column = createIndexRead(builder, Index::Thread);
  column->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, uint64_t{blocks} * size.x)));
  Value* global = builder.CreateAdd(builder.CreateMul(first, width, "", true, true), column, "", true, true);
  Value* block = builder.CreateAdd(first, builder.CreateUDiv(column, width), "", true, true);
  Value* thread = builder.CreateURem(column, width);
  Value* isBeyond = builder.CreateICmpUGE(column, createIndexRead(builder, Index::FusedWidth));
  Instruction* leave = SplitBlockAndInsertIfThen(isBeyond, builder.GetInsertPoint(), /*Unreachable=*/true);
  ReplaceInstWithInst(leave, ReturnInst::Create(kernel.getContext()));

  for (Instruction* instruction : reverse(original)) {
    if (isGlobalIndex(*instruction, size.x)) instruction->replaceAllUsesWith(global);
  }
  for (Instruction* instruction : original) {
    if (isRead(instruction, Index::Block)) instruction->replaceAllUsesWith(block);
    if (isRead(instruction, Index::Thread)) instruction->replaceAllUsesWith(thread);
  }
  size.x *= blocks;
  variant.info.blocksTogether = blocks;
}

}  // namespace softwarp::compiler
