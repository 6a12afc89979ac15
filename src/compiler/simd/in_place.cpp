#include "compiler/simd/in_place.h"

#include "compiler/simd/reduction.h"

namespace softwarp::compiler {
namespace {

using abi::Wait;

Value* allLanes(IRBuilderBase& builder) { return builder.getInt32(UINT32_MAX); }

Value* createShuffle(IRBuilderBase& builder, Value* value, Value* source) {
  Value* low =
      createWait(builder, Wait::Shuffle, allLanes(builder), source, builder.CreateTrunc(value, builder.getInt32Ty()));
  if (value->getType()->isIntegerTy(32)) return low;
  Value* high =
      createShuffle(builder, builder.CreateTrunc(builder.CreateLShr(value, 32), builder.getInt32Ty()), source);
  return builder.CreateOr(builder.CreateZExt(low, value->getType()),
                          builder.CreateShl(builder.CreateZExt(high, value->getType()), 32));
}

// Each lane looks at each of its partners' values in turn.
Value* visitPartners(WaitCall collective) {
  IRBuilder<> builder(collective.call);
  const bool matches = collective.kind() == Wait::MatchAny;
  const Intrinsic::ID reduction = matches ? Intrinsic::vector_reduce_or : reductionOf(collective.kind());
  Value* partners = builder.CreateAnd(createWait(builder, Wait::ActiveMask), collective.mask());
  BasicBlock* before = builder.GetInsertBlock();
  const auto [body, lane] =
      SplitBlockAndInsertSimpleForLoop(builder.getInt32(abi::kWarpSize), collective.call->getIterator());

  builder.SetInsertPoint(body->getParent(), body->getParent()->begin());
  PHINode* sofar = builder.CreatePHI(builder.getInt32Ty(), 2);
  builder.SetInsertPoint(body);
  builder.SetCurrentDebugLocation(collective.call->getDebugLoc());
  Value* bit = builder.CreateShl(builder.getInt32(1), lane);
  Value* other = createShuffle(builder, collective.value(), lane);
  if (matches) other = builder.CreateSelect(builder.CreateICmpEQ(other, collective.value()), bit, builder.getInt32(0));
  Value* next = builder.CreateSelect(builder.CreateIsNull(builder.CreateAnd(partners, bit)), sofar,
                                     combine(builder, reduction, sofar, other));
  sofar->addIncoming(identityOf(reduction, builder.getInt32Ty()), before);
  sofar->addIncoming(next, body->getParent());
  return next;
}

}  // namespace

Value* createPartnersPresent(IRBuilderBase& builder, WaitCall collective, const LaneLayout& layout) {
  Value* missing = builder.CreateAnd(collective.mask(), builder.CreateNot(createWait(builder, Wait::ActiveMask)));
  if (layout.hasPadding()) {
    Value* warpStart = builder.CreateAnd(createSlot(builder, layout), ~(abi::kWarpSize - 1));
    Value* threads =
        builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.CreateSub(createThreadCount(builder, layout), warpStart),
                                      builder.getInt32(abi::kWarpSize));
    missing = builder.CreateAnd(
        missing, builder.CreateLShr(allLanes(builder), builder.CreateSub(builder.getInt32(abi::kWarpSize), threads)));
  }
  return builder.CreateIsNull(createWait(builder, Wait::Ballot, allLanes(builder), nullptr, missing));
}

void rewriteInPlace(WaitCall collective) {
  IRBuilder<> builder(collective.call);
  const Wait kind = collective.kind();
  const bool namesAll = collective.mask() == allLanes(builder);
  if (kind == Wait::SyncWarp || kind == Wait::Shuffle) {
    collective.call->setArgOperand(1, allLanes(builder));
  } else if (kind == Wait::Ballot && !namesAll) {
    Value* votes = createWait(builder, kind, allLanes(builder), nullptr, collective.value());
    replaceAndErase(collective.call, builder.CreateAnd(votes, collective.mask()));
  } else if (kind == Wait::MatchAny || !namesAll) {
    replaceAndErase(collective.call, visitPartners(collective));
  }
}

}  // namespace softwarp::compiler
