// -ftz=true flushes denormal floats and leaves doubles alone. A CPU has a mode that costs nothing, but it flushes both.
// So that mode serves kernels in which no double outlives an expression, and the others flush each float themselves.

#include "compiler/prepare/passes.h"
#include "compiler/support/builtins.h"

namespace softwarp::compiler {
namespace {

bool isDouble(const Value* value) { return value->getType()->getScalarType()->isDoubleTy(); }

// printf makes a double of every float.
bool keepsDoubles(const Function& function) {
  return any_of(function.args(), [](const Argument& argument) { return isDouble(&argument); }) ||
         any_of(instructions(function), [](const Instruction& instruction) {
           if (isa<StoreInst>(instruction))
             return isDouble(instruction.getOperand(0)) && !isa<FPExtInst>(instruction.getOperand(0));
           const auto* call = dyn_cast<CallBase>(&instruction);
           return (isa<LoadInst, AtomicRMWInst>(instruction) && isDouble(&instruction)) ||
                  (call != nullptr && call->hasFnAttr(kDeviceCallAttribute));
         });
}

// Moves, negation and the like keep a denormal's bits on either machine.
bool computes(const Instruction& instruction) {
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    return call->getIntrinsicID() != Intrinsic::fabs && call->getIntrinsicID() != Intrinsic::copysign;
  }
  return instruction.isBinaryOp() || isa<FCmpInst, FPExtInst, FPTruncInst>(instruction);
}

// `value`, or zero if `measure` is below that many times the least normal float.
Value* createFlushed(IRBuilder<>& builder, Value* value, Value* measure, float times) {
  Type* type = measure->getType();
  Value* isTiny = builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(Intrinsic::fabs, measure),
                                        ConstantFP::get(type, times * std::numeric_limits<float>::min()));
  return builder.CreateSelect(isTiny, builder.CreateCopySign(ConstantFP::getZero(value->getType()), value), value);
}

// A product just below the least normal float is flushed, though as a denormal it rounds up to it. Its double tells.
Value* createFlushedResult(IRBuilder<>& builder, Instruction& operation) {
  const bool isFma = PatternMatch::match(&operation, PatternMatch::m_Intrinsic<Intrinsic::fma>());
  if (!isFma &&
      !is_contained<unsigned>({Instruction::FMul, Instruction::FDiv, Instruction::FPTrunc}, operation.getOpcode()))
    return createFlushed(builder, &operation, &operation, 1);
  SmallVector<Value*> operands(operation.operand_values());
  for (size_t index = 0; index < (isFma ? 3 : 1); index += 2)
    operands[index] = builder.CreateFAdd(operands[index], operands[index]);
  return createFlushed(builder, &operation, createCopy(builder, operation, operands), 2);
}

void flushEachOperation(Function& function) {
  const auto isFloat = [](const Value* value) { return value->getType()->getScalarType()->isFloatTy(); };
  std::vector<Instruction*> operations = collect(function);
  std::erase_if(operations, [](const Instruction* instruction) { return !computes(*instruction); });
  for (Instruction* operation : operations) {
    IRBuilder<> builder(operation);
    for (Use& operand : operation->operands()) {
      if (isFloat(operand) && !(isa<Instruction>(operand) && computes(*cast<Instruction>(operand))))
        operand.set(createFlushed(builder, operand, operand, 1));
    }
  }
  for (Instruction* operation : make_filter_range(operations, isFloat)) {
    IRBuilder<> builder(operation->getNextNode());
    const auto uses = to_vector(make_pointer_range(operation->uses()));
    Value* flushed = createFlushedResult(builder, *operation);
    for (Use* use : uses) use->set(flushed);
  }
}

}  // namespace

void flushDenormals(Variant& variant) {
  if ((variant.imageFlags & abi::kImageFlushDenormals) == 0) return;
  const std::vector<Function*> functions = definedFunctions(*variant.module);
  variant.flushesByMode =
      variant.kernel != nullptr && none_of(functions, [](const Function* function) { return keepsDoubles(*function); });
  for (Function* function : functions) {
    function->addFnAttr("denormal-fp-math-f32", variant.flushesByMode ? "preserve-sign,preserve-sign" : "ieee,ieee");
    if (!variant.flushesByMode) flushEachOperation(*function);
  }
}

}  // namespace softwarp::compiler
