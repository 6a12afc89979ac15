// The parts of LLVM that nearly every pass uses. The build precompiles this header.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace softwarp::compiler {

using namespace llvm;  // NOLINT(google-build-using-namespace)

// The instructions of a kind, collected first so that the caller may change the function.
template <class Kind = Instruction>
std::vector<Kind*> collect(Function& function) {
  std::vector<Kind*> found;
  for (Instruction& instruction : instructions(function)) {
    if (auto* match = dyn_cast<Kind>(&instruction)) found.push_back(match);
  }
  return found;
}

inline std::vector<Function*> definedFunctions(Module& module) {
  std::vector<Function*> found;
  for (Function& function : module) {
    if (!function.isDeclaration()) found.push_back(&function);
  }
  return found;
}

// A local variable of the builder's function, at its very start, where it is of fixed size whatever is split later.
inline AllocaInst* createTemporary(IRBuilderBase& builder, Type* type) {
  return new AllocaInst(type, 0, "", builder.GetInsertBlock()->getParent()->getEntryBlock().begin());
}

// A copy of an instruction with other operands, at the builder's position.
inline Instruction* createCopy(IRBuilderBase& builder, const Instruction& instruction, ArrayRef<Value*> operands) {
  Instruction* copy = instruction.clone();
  for (const auto& [index, operand] : enumerate(operands)) copy->setOperand(index, operand);
  return builder.Insert(copy, instruction.getName());
}

inline SmallVector<Value*, 2> pointersUsedBy(Instruction& instruction) {
  if (Value* pointer = getLoadStorePointerOperand(&instruction)) return {pointer};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst, MemSetInst>(instruction)) return {instruction.getOperand(0)};
  if (isa<MemTransferInst>(instruction)) return {instruction.getOperand(0), instruction.getOperand(1)};
  return {};
}

// A null `replacement` is for an instruction without uses.
inline void replaceAndErase(Instruction* old, Value* replacement) {
  if (replacement != nullptr && !old->getType()->isVoidTy()) old->replaceAllUsesWith(replacement);
  old->eraseFromParent();
}

}  // namespace softwarp::compiler
