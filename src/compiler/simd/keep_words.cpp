// LLVM does arithmetic on the bytes of a pixel in 16 bits where that is enough. In vectors of a fixed number of lanes
// it saves nothing, and each narrowing and widening is a shuffle. So what was cut from a word is computed in words.

#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

bool isNarrow(const Value* value) { return value->getType()->isIntegerTy(8) || value->getType()->isIntegerTy(16); }

class WordKeeper {
 public:
  explicit WordKeeper(LLVMContext& context) : builder_(context) {}

  void visit(Instruction& instruction) {
    if (isa<PHINode>(instruction)) return;
    builder_.SetInsertPoint(&instruction);
    const bool isCut = isa<TruncInst>(instruction) && instruction.getOperand(0)->getType()->isIntegerTy(32);
    if (!isCut && none_of(instruction.operand_values(), [&](Value* operand) { return words_.contains(operand); }))
      return;
    Value* word = isCut ? instruction.getOperand(0) : inWords(instruction);
    if (word != nullptr && isNarrow(&instruction)) {
      words_[&instruction] = word;
    } else if (word != nullptr && instruction.getType()->isIntegerTy(32)) {
      instruction.replaceAllUsesWith(word);
    }
  }

 private:
  // The narrow value is the low bits; the rest may be anything.
  Value* loose(Value* narrow) {
    Value* word = words_.lookup(narrow);
    return word != nullptr ? word : builder_.CreateZExt(narrow, builder_.getInt32Ty());
  }

  Value* exact(Value* narrow, bool isSigned) {
    const unsigned bits = narrow->getType()->getIntegerBitWidth();
    if (isSigned) return builder_.CreateAShr(builder_.CreateShl(loose(narrow), 32 - bits), 32 - bits);
    return builder_.CreateAnd(loose(narrow), maxUIntN(bits));
  }

  Value* inWords(Instruction& instruction) {
    Value* first = instruction.getOperand(0);
    if (isa<TruncInst>(instruction)) return loose(first);
    if (isa<ZExtInst, SExtInst>(instruction)) return exact(first, isa<SExtInst>(instruction));
    const auto* operation = dyn_cast<BinaryOperator>(&instruction);
    if (operation == nullptr || operation->isIntDivRem()) return nullptr;
    const Instruction::BinaryOps opcode = operation->getOpcode();
    Value* second = operation->isShift() ? exact(operation->getOperand(1), false) : loose(operation->getOperand(1));
    const bool readsHighBits = opcode == Instruction::LShr || opcode == Instruction::AShr;
    return builder_.CreateBinOp(opcode, readsHighBits ? exact(first, opcode == Instruction::AShr) : loose(first),
                                second);
  }

  IRBuilder<> builder_;
  DenseMap<Value*, Value*> words_;
};

}  // namespace

void keepWords(SimdKernel& kernel) {
  WordKeeper keeper(kernel.function().getContext());
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&kernel.function())) {
    for (Instruction* instruction : to_vector(make_pointer_range(*block))) keeper.visit(*instruction);
  }
}

}  // namespace softwarp::compiler
