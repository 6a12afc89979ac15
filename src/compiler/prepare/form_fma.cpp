#include "compiler/prepare/passes.h"

namespace softwarp::compiler {
namespace {

struct Product {
  Instruction* multiplication = nullptr;
  bool negated = false;
};

Product productIn(Value* value) {
  const bool negated = PatternMatch::match(value, PatternMatch::m_FNeg(PatternMatch::m_Value(value)));
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || instruction->getOpcode() != Instruction::FMul || !instruction->hasAllowContract())
    return {};
  return {instruction, negated};
}

// Of two products, the one with fewer other uses is fused, since it is the likelier to disappear.
void fuse(BinaryOperator& sum, const DenseMap<Value*, unsigned>& uses) {
  const Product left = productIn(sum.getOperand(0));
  const Product right = productIn(sum.getOperand(1));
  const bool fusesRight =
      right.multiplication != nullptr &&
      (left.multiplication == nullptr || uses.lookup(right.multiplication) < uses.lookup(left.multiplication));
  const Product product = fusesRight ? right : left;
  if (product.multiplication == nullptr) return;

  IRBuilder<> builder(&sum);
  const bool subtracts = sum.getOpcode() == Instruction::FSub;
  Value* factor = product.multiplication->getOperand(0);
  Value* addend = sum.getOperand(fusesRight ? 0 : 1);
  if (product.negated != (subtracts && fusesRight)) factor = builder.CreateFNeg(factor);
  if (subtracts && !fusesRight) addend = builder.CreateFNeg(addend);
  replaceAndErase(&sum, builder.CreateFMA(factor, product.multiplication->getOperand(1), addend));
}

}  // namespace

void formFma(Variant& variant) {
  for (Function* function : definedFunctions(*variant.module)) {
    const std::vector<BinaryOperator*> operations = collect<BinaryOperator>(*function);
    DenseMap<Value*, unsigned> uses;
    for (BinaryOperator* operation : operations) {
      if (operation->getOpcode() == Instruction::FMul) uses[operation] = operation->getNumUses();
    }
    for (BinaryOperator* operation : operations) {
      const unsigned opcode = operation->getOpcode();
      if ((opcode == Instruction::FAdd || opcode == Instruction::FSub) && operation->hasAllowContract())
        fuse(*operation, uses);
    }
    // No later pass may round differently from one variant to the next.
    for (Instruction& instruction : instructions(function)) {
      if (isa<FPMathOperator>(instruction)) instruction.copyFastMathFlags(FastMathFlags());
      auto* call = dyn_cast<IntrinsicInst>(&instruction);
      if (call != nullptr && call->getIntrinsicID() == Intrinsic::fmuladd) {
        call->setCalledFunction(
            Intrinsic::getOrInsertDeclaration(variant.module.get(), Intrinsic::fma, call->getType()));
      }
    }
  }
}

}  // namespace softwarp::compiler
