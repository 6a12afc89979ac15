#include "compiler/simd/combining.h"

#include <llvm/Analysis/ScopedNoAliasAA.h>

#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

constexpr StringLiteral kCombiningMark = "softwarp.combining";
constexpr uint32_t kEntries = 2048;

// Direct-mapped. `order` lists the entries in use, so that flushing costs no more than was added.
struct Table {
  std::array<uint32_t*, kEntries> addresses;
  uint64_t used;
  std::array<uint32_t, kEntries> amounts;
  std::array<uint32_t, kEntries> order;
};

Value* elementOf(IRBuilder<>& builder, GlobalVariable* table, size_t field, Type* type, Value* index) {
  return builder.CreateGEP(type, builder.CreatePtrAdd(table, builder.getInt64(field)), index);
}

Value* usedCount(IRBuilder<>& builder, GlobalVariable* table) {
  return builder.CreatePtrAdd(table, builder.getInt64(offsetof(Table, used)));
}

void addToMemory(IRBuilder<>& builder, Value* address, Value* amountCell) {
  builder.CreateAtomicRMW(AtomicRMWInst::Add, address, builder.CreateLoad(builder.getInt32Ty(), amountCell), {},
                          AtomicOrdering::Monotonic);
}

BasicBlock* createBlock(IRBuilder<>& builder, const Twine& name) {
  return BasicBlock::Create(builder.getContext(), name, builder.GetInsertBlock()->getParent());
}

bool mayBeGlobalMemory(const Value* pointer) {
  const auto placement = placementOf(getUnderlyingObject(pointer, 0));
  return !placement || placement->place == Place::Globals || placement->place == Place::Managed;
}

bool isBlindAddition(const Instruction& instruction) {
  const auto* atomic = dyn_cast<AtomicRMWInst>(&instruction);
  return atomic != nullptr && atomic->use_empty() && atomic->getOperation() == AtomicRMWInst::Add &&
         atomic->getType()->isIntegerTy(32) && atomic->getOrdering() == AtomicOrdering::Monotonic;
}

}  // namespace

void combineAtomics(SimdKernel& kernel) {
  Function& function = kernel.function();
  std::vector<Instruction*> additions;
  std::vector<Instruction*> plain;
  for (Instruction& instruction : instructions(function)) {
    if (isBlindAddition(instruction) && mayReachOtherBlocks(instruction)) {
      additions.push_back(&instruction);
    } else if (mayReachOtherBlocks(instruction)) {
      return;
    } else if (const Value* pointer = getLoadStorePointerOperand(&instruction);
               isa<MemIntrinsic>(instruction) || (pointer != nullptr && mayBeGlobalMemory(pointer))) {
      plain.push_back(&instruction);
    }
  }
  const auto isSeen = [&](const Instruction* addition) {
    const MDNode* scope = addition->getMetadata(kAtomicScopeMark);
    return scope == nullptr || any_of(plain, [&](const Instruction* access) {
             return ScopedNoAliasAAResult::mayAliasInScopes(scope, access->getMetadata(LLVMContext::MD_noalias));
           });
  };
  std::erase_if(additions, isSeen);
  kernel.variant.info.improvable |= !additions.empty() && !kernel.variant.facts.isHot;
  if (additions.empty() || !kernel.variant.facts.isHot) return;
  kernel.combiningTable = kernel.allocateFrame("combining", sizeof(Table));
  for (Instruction* addition : additions)
    addition->setMetadata(kCombiningMark,
                          MDNode::get(function.getContext(), ConstantAsMetadata::get(kernel.combiningTable)));
}

GlobalVariable* combiningTableOf(const Instruction& atomic) {
  const MDNode* mark = atomic.getMetadata(kCombiningMark);
  return mark != nullptr ? mdconst::extract<GlobalVariable>(mark->getOperand(0)) : nullptr;
}

void createCombinedAdd(IRBuilder<>& builder, GlobalVariable* table, Value* address, Value* amount) {
  Type* int32 = builder.getInt32Ty();
  Value* entry =
      builder.CreateAnd(builder.CreateLShr(builder.CreatePtrToInt(address, builder.getInt64Ty()), 2), kEntries - 1);
  Value* addressCell = elementOf(builder, table, offsetof(Table, addresses), builder.getPtrTy(), entry);
  Value* amountCell = elementOf(builder, table, offsetof(Table, amounts), int32, entry);
  Value* holder = builder.CreateLoad(builder.getPtrTy(), addressCell);
  BasicBlock* miss = createBlock(builder, "miss");
  BasicBlock* vacant = createBlock(builder, "vacant");
  BasicBlock* evict = createBlock(builder, "evict");
  BasicBlock* claim = createBlock(builder, "claim");
  BasicBlock* hit = createBlock(builder, "hit");
  Value* isHit = builder.CreateAnd(builder.CreateICmpEQ(holder, address), builder.CreateIsNotNull(holder));
  builder.CreateCondBr(isHit, hit, miss, MDBuilder(builder.getContext()).createBranchWeights(8, 1));

  builder.SetInsertPoint(miss);
  builder.CreateLoad(int32, address, /*isVolatile=*/true);  // a bad address faults at its own line
  builder.CreateCondBr(builder.CreateIsNull(holder), vacant, evict);

  builder.SetInsertPoint(vacant);
  Value* used = builder.CreateLoad(builder.getInt64Ty(), usedCount(builder, table));
  builder.CreateStore(builder.CreateTrunc(entry, int32),
                      elementOf(builder, table, offsetof(Table, order), int32, used));
  builder.CreateStore(builder.CreateAdd(used, builder.getInt64(1)), usedCount(builder, table));
  builder.CreateBr(claim);

  builder.SetInsertPoint(evict);
  addToMemory(builder, holder, amountCell);
  builder.CreateBr(claim);

  builder.SetInsertPoint(claim);
  builder.CreateStore(address, addressCell);
  builder.CreateStore(builder.getInt32(0), amountCell);
  builder.CreateBr(hit);

  builder.SetInsertPoint(hit);
  builder.CreateStore(builder.CreateAdd(builder.CreateLoad(int32, amountCell), amount), amountCell);
}

void createTableClear(IRBuilder<>& builder, GlobalVariable* table) {
  builder.CreateMemSet(table, builder.getInt8(0), offsetof(Table, amounts), {});
}

void createTableFlush(IRBuilder<>& builder, GlobalVariable* table) {
  Type* int32 = builder.getInt32Ty();
  BasicBlock* test = createBlock(builder, "flush");
  BasicBlock* body = createBlock(builder, "flush.entry");
  BasicBlock* done = createBlock(builder, "flushed");
  builder.CreateBr(test);
  builder.SetInsertPoint(test);
  Value* used = builder.CreateLoad(builder.getInt64Ty(), usedCount(builder, table));
  builder.CreateCondBr(builder.CreateIsNull(used), done, body);

  builder.SetInsertPoint(body);
  Value* last = builder.CreateSub(used, builder.getInt64(1));
  builder.CreateStore(last, usedCount(builder, table));
  Value* entry = builder.CreateLoad(int32, elementOf(builder, table, offsetof(Table, order), int32, last));
  Value* address = builder.CreateLoad(builder.getPtrTy(),
                                      elementOf(builder, table, offsetof(Table, addresses), builder.getPtrTy(), entry));
  addToMemory(builder, address, elementOf(builder, table, offsetof(Table, amounts), int32, entry));
  builder.CreateBr(test);
  builder.SetInsertPoint(done);
}

}  // namespace softwarp::compiler
