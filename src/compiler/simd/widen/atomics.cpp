#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "compiler/simd/combining.h"
#include "compiler/simd/reduction.h"
#include "compiler/simd/widen/operations.h"

namespace softwarp::compiler {
namespace {

bool needsNoLock(const Instruction& atomic) { return getAtomicSyncScopeID(&atomic) == SyncScope::SingleThread; }

// Returns the old value.
Value* update(IRBuilderBase& builder, const AtomicRMWInst& atomic, Value* address, Value* operand) {
  Value* old = builder.CreateLoad(atomic.getType(), address);
  builder.CreateStore(buildAtomicRMWValue(atomic.getOperation(), builder, old, operand), address);
  return old;
}

Value* createScalar(IRBuilder<>& builder, const Instruction& atomic, ArrayRef<Value*> operands) {
  if (GlobalVariable* table = combiningTableOf(atomic)) {
    createCombinedAdd(builder, table, operands[0], operands[1]);
    return nullptr;
  }
  if (!needsNoLock(atomic)) return createCopy(builder, atomic, operands);
  if (const auto* modify = dyn_cast<AtomicRMWInst>(&atomic)) return update(builder, *modify, operands[0], operands[1]);
  const auto [old, swapped] =
      buildCmpXchgValue(builder, operands[0], operands[1], operands[2], cast<AtomicCmpXchgInst>(atomic).getAlign());
  return joinLeaves(builder, atomic.getType(), {old, swapped});
}

// Tickets: one addition for all lanes, each of which then adds what the lanes before it asked for.
Values drawTickets(Chunk& chunk, AtomicRMWInst& atomic) {
  IRBuilder<>& builder = chunk.builder;
  AllocaInst* total = createTemporary(builder, atomic.getType());
  builder.CreateStore(Constant::getNullValue(atomic.getType()), total);
  Values tickets = forEachLane(chunk, atomic.getValOperand(), atomic.getType(),
                               [&](ArrayRef<Value*> operand) { return update(builder, atomic, total, operand[0]); });
  Value* first = createScalar(builder, atomic,
                              {chunk.lane(atomic.getPointerOperand(), 0), builder.CreateLoad(atomic.getType(), total)});
  for (Value*& part : tickets) part = builder.CreateAdd(part, builder.CreateVectorSplat(chunk.tile.partLanes, first));
  return tickets;
}

// All lanes update a private copy in turn, which one compare-and-swap then publishes. Floats round as if each lane had
// made its own update.
Values updateTogether(Chunk& chunk, AtomicRMWInst& atomic, Type* result) {
  IRBuilder<>& builder = chunk.builder;
  Value* address = chunk.lane(atomic.getPointerOperand(), 0);
  Type* type = atomic.getType();
  Type* bits = builder.getIntNTy(atomic.getDataLayout().getTypeSizeInBits(type));
  AllocaInst* copy = createTemporary(builder, type);
  BasicBlock* attempt = chunk.createBlock("atomic.attempt");
  builder.CreateBr(attempt);
  builder.SetInsertPoint(attempt);
  LoadInst* old = builder.CreateAlignedLoad(bits, address, atomic.getAlign());
  if (!needsNoLock(atomic)) old->setAtomic(AtomicOrdering::Monotonic);
  builder.CreateStore(builder.CreateBitOrPointerCast(old, type), copy);
  Values results = forEachLane(chunk, atomic.getValOperand(), result,
                               [&](ArrayRef<Value*> operand) { return update(builder, atomic, copy, operand[0]); });
  Value* updated = builder.CreateBitOrPointerCast(builder.CreateLoad(type, copy), bits);
  if (needsNoLock(atomic)) {
    builder.CreateAlignedStore(updated, address, atomic.getAlign());
    return results;
  }
  Value* exchange = builder.CreateAtomicCmpXchg(address, old, updated, atomic.getAlign(), atomic.getOrdering(),
                                                AtomicOrdering::Monotonic);
  BasicBlock* done = chunk.createBlock("atomic.done");
  builder.CreateCondBr(builder.CreateExtractValue(exchange, 1), done, attempt);
  builder.SetInsertPoint(done);
  return results;
}

// A block that adds its histogram to the global one has mostly empty bins, and each lock costs as much as a vector.
Values lanesWithEffect(Chunk& chunk, Instruction& atomic) {
  auto* modify = dyn_cast<AtomicRMWInst>(&atomic);
  if (modify == nullptr || modify->getOperation() != AtomicRMWInst::Add || !atomic.use_empty() || needsNoLock(atomic) ||
      chunk.tile.lanes() == 1 || !chunk.shapeOf(modify->getValOperand()).isVarying())
    return chunk.mask;
  return chunk.intersect(chunk.mask, map_to_vector(chunk.vectors(modify->getValOperand()), [&](Value* part) {
                           return chunk.builder.CreateIsNotNull(chunk.builder.CreateFreeze(part));
                         }));
}

}  // namespace

Values widenAtomic(Chunk& chunk, Instruction& atomic) {
  IRBuilder<>& builder = chunk.builder;
  Type* result = atomic.use_empty() ? builder.getVoidTy() : atomic.getType();
  auto* modify = dyn_cast<AtomicRMWInst>(&atomic);
  if (modify != nullptr && chunk.tile.lanes() > 1 && chunk.shapeOf(modify->getPointerOperand()).isUniform()) {
    const Intrinsic::ID reduction = reductionOf(modify->getOperation());
    if (modify->getOperation() == AtomicRMWInst::Add && !atomic.use_empty()) return drawTickets(chunk, *modify);
    if (reduction == Intrinsic::not_intrinsic || !atomic.use_empty()) return updateTogether(chunk, *modify, result);
    Value* total = reduceActive(builder, reduction, chunk.vectors(modify->getValOperand()), chunk.mask);
    createScalar(builder, atomic, {chunk.lane(modify->getPointerOperand(), 0), total});
    return {};
  }
  const SaveAndRestore lanes(chunk.mask, lanesWithEffect(chunk, atomic));
  return forEachLane(
      chunk, Values(atomic.operand_values()), result,
      [&](ArrayRef<Value*> operands) { return createScalar(builder, atomic, operands); },
      /*unroll=*/needsNoLock(atomic));
}

}  // namespace softwarp::compiler
