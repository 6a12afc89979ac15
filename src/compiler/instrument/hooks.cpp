#include "compiler/instrument/hooks.h"

#include "compiler/support/builtins.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {

Hooks::Hooks(IRBuilder<>& builder, SiteTable& sites)
    : builder(builder),
      sites(sites),
      checks_(createBlockField(builder, offsetof(abi::Block, checks), builder.getPtrTy())),
      stamps_(readChecks(offsetof(abi::Checks, stamps))),
      thread_(builder.CreateLoad(builder.getPtrTy(),
                                 builder.CreateGEP(builder.getPtrTy(), readChecks(offsetof(abi::Checks, threads)),
                                                   createIndexRead(builder, Index::Linear)))) {}

Value* Hooks::readChecks(size_t offset) const {
  return builder.CreateLoad(builder.getPtrTy(), builder.CreatePtrAdd(checks_, builder.getInt64(offset)));
}

CallInst* Hooks::call(size_t offset, Type* result, ArrayRef<Value*> arguments) const {
  SmallVector<Value*> all = {thread_};
  append_range(all, arguments);
  const auto types = map_to_vector(all, [](Value* argument) { return argument->getType(); });
  CallInst* made = builder.CreateCall(FunctionType::get(result, types, false), readChecks(offset), all);
  made->setDoesNotThrow();
  for (const auto& [index, type] : enumerate(types)) {
    if (type->isIntegerTy(1) || type->isIntegerTy(8)) made->addParamAttr(index, Attribute::ZExt);
  }
  return made;
}

SmallVector<Value*, 2> Hooks::rarely(Value* condition, Arm rare, Arm otherwise) const {
  if (const auto* known = dyn_cast<ConstantInt>(condition))
    return known->isOne() ? rare() : otherwise ? otherwise() : SmallVector<Value*, 2>();
  const DebugLoc location = builder.getCurrentDebugLocation();
  Instruction* after = &*builder.GetInsertPoint();
  std::array<Instruction*, 2> ends = {};
  SplitBlockAndInsertIfThenElse(condition, after->getIterator(), ends.data(), &ends[1],
                                MDBuilder(builder.getContext()).createUnlikelyBranchWeights());
  const auto write = [&](Instruction* before, Arm arm) {
    builder.SetInsertPoint(before);
    builder.SetCurrentDebugLocation(location);
    return arm ? arm() : SmallVector<Value*, 2>();
  };
  const std::array results = {write(ends[0], rare), write(ends[1], otherwise)};
  SmallVector<Value*, 2> joined = write(after, nullptr);
  for (const auto& [first, second] : zip(results[0], results[1])) {
    PHINode* phi = builder.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, ends[0]->getParent());
    phi->addIncoming(second, ends[1]->getParent());
    joined.push_back(phi);
  }
  return joined;
}

}  // namespace softwarp::compiler
