#pragma once

#include "compiler/instrument/sites.h"

namespace softwarp::compiler {

// How one function reaches abi::Checks and its abi::CheckedThread.
class Hooks {
 public:
  Hooks(IRBuilder<>& builder, SiteTable& sites);

  IRBuilder<>& builder;
  SiteTable& sites;

  // Calls the member of abi::Checks at `offset`, with the thread first.
  CallInst* call(size_t offset, Type* result, ArrayRef<Value*> arguments) const;

  Value* stamps() const { return stamps_; }
  Value* threadField(size_t offset) const { return builder.CreatePtrAdd(thread_, builder.getInt64(offset)); }
  Value* site(uint32_t rank) const { return sites.createAddress(builder, builder.getInt32(rank)); }

  // Writes both arms of a branch that seldom goes to the first, and joins their results. `otherwise` may be null.
  using Arm = function_ref<SmallVector<Value*, 2>()>;
  SmallVector<Value*, 2> rarely(Value* condition, Arm rare, Arm otherwise = nullptr) const;

 private:
  Value* readChecks(size_t offset) const;

  Value* checks_;
  Value* stamps_;
  Value* thread_;
};

}  // namespace softwarp::compiler
