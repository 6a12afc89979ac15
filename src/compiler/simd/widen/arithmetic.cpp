// Inactive lanes compute too, on whatever they hold. So nothing here may trap, and no copy promises what its original
// did about overflow unless every lane that it stands for must keep that promise.

#include <llvm/Analysis/VectorUtils.h>

#include "compiler/simd/widen/operations.h"

namespace softwarp::compiler {
namespace {

// By a constant, LLVM multiplies instead, though for 64 bits only one lane at a time.
bool needsDivider(const Instruction& instruction) {
  if (!instruction.isIntDivRem()) return false;
  const auto* divisor = dyn_cast<ConstantInt>(instruction.getOperand(1));
  return !isSafeToSpeculativelyExecute(&instruction) || divisor == nullptr ||
         (divisor->getBitWidth() > 32 && !divisor->getValue().isPowerOf2());
}

bool hasVectorForm(const Chunk& chunk, const Instruction& instruction) {
  const auto isScalar = [](const Value* value) { return VectorType::isValidElementType(value->getType()); };
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    const Intrinsic::ID id = call->getIntrinsicID();
    return (isTriviallyVectorizable(id) || isa<WithOverflowInst>(call)) &&
           all_of(call->args(), [&](const Use& argument) {
             return isScalar(argument) && (!isVectorIntrinsicWithScalarOpAtArg(id, argument.getOperandNo(), nullptr) ||
                                           chunk.shapeOf(argument).isUniform());
           });
  }
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, GetElementPtrInst>(instruction) &&
         isScalar(&instruction) && all_of(instruction.operands(), isScalar);
}

bool staysScalar(const Use& operand) {
  if (const auto* call = dyn_cast<IntrinsicInst>(operand.getUser())) {
    return call->isCallee(&operand) ||
           isVectorIntrinsicWithScalarOpAtArg(call->getIntrinsicID(), operand.getOperandNo(), nullptr);
  }
  return isa<GetElementPtrInst>(operand.getUser()) && operand.getOperandNo() != 0 && isa<ConstantInt>(operand);
}

Values widenPart(Chunk& chunk, const Instruction& instruction, ArrayRef<Value*> operands) {
  IRBuilder<>& builder = chunk.builder;
  const auto types =
      map_to_vector(leafTypes(instruction.getType()), [&](Type* leaf) -> Type* { return chunk.vectorOf(leaf); });
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    if (types.size() == 1) return {builder.CreateIntrinsic(types[0], call->getIntrinsicID(), operands.drop_back())};
    Value* results = builder.CreateIntrinsic(StructType::get(builder.getContext(), types), call->getIntrinsicID(),
                                             operands.drop_back());
    return map_to_vector<4>(seq<unsigned>(types.size()),
                            [&](unsigned index) { return builder.CreateExtractValue(results, index); });
  }

  if (const auto* conversion = dyn_cast<CastInst>(&instruction))
    return {builder.CreateCast(conversion->getOpcode(), operands[0], types[0])};
  if (const auto* compare = dyn_cast<CmpInst>(&instruction))
    return {builder.CreateCmp(compare->getPredicate(), operands[0], operands[1])};
  if (const auto* step = dyn_cast<GetElementPtrInst>(&instruction))
    return {builder.CreateGEP(step->getSourceElementType(), operands[0], operands.drop_front())};
  return {builder.CreateNAryOp(instruction.getOpcode(), operands)};
}

Values widenSelect(Chunk& chunk, SelectInst& select) {
  Value* condition = select.getCondition();
  const Values conditions =
      chunk.shapeOf(condition).isUniform() ? Values{chunk.lane(condition, 0)} : chunk.vectors(condition);
  const Values chosen = chunk.vectors(select.getTrueValue());
  const Values other = chunk.vectors(select.getFalseValue());
  return map_to_vector<4>(seq(chosen.size()), [&](size_t item) {
    return chunk.builder.CreateSelect(conditions[item % conditions.size()], chosen[item], other[item]);
  });
}

// The number of the first leaf of the member that an insertion or extraction names.
std::optional<size_t> firstLeafNamedBy(const Instruction& instruction) {
  if (isa<InsertElementInst, ExtractElementInst>(instruction)) {
    const auto* index = dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
    return index != nullptr ? std::optional(index->getZExtValue()) : std::nullopt;
  }
  if (!isa<InsertValueInst, ExtractValueInst>(instruction)) return std::nullopt;
  Type* type = instruction.getOperand(0)->getType();
  size_t leaf = 0;
  for (const unsigned index : isa<InsertValueInst>(instruction) ? cast<InsertValueInst>(instruction).getIndices()
                                                                : cast<ExtractValueInst>(instruction).getIndices()) {
    for (unsigned before = 0; before < index; ++before)
      leaf += leafTypes(ExtractValueInst::getIndexedType(type, before)).size();
    type = ExtractValueInst::getIndexedType(type, index);
  }
  return leaf;
}

Values moveLeaves(Chunk& chunk, Instruction& instruction, size_t firstLeaf) {
  Values whole = chunk.vectors(instruction.getOperand(0));
  const size_t first = firstLeaf * chunk.tile.parts();
  if (isa<ExtractValueInst, ExtractElementInst>(instruction)) {
    return Values(ArrayRef(whole).slice(first, leafTypes(instruction.getType()).size() * chunk.tile.parts()));
  }
  copy(chunk.vectors(instruction.getOperand(1)), whole.begin() + first);
  return whole;
}

// Between a word and its halves, as for `half2`.
Values repack(Chunk& chunk, BitCastInst& conversion) {
  IRBuilder<>& builder = chunk.builder;
  const Values source = chunk.vectors(conversion.getOperand(0));
  const unsigned parts = chunk.tile.parts();
  const auto bitsLike = [&](Type* type) { return chunk.vectorOf(builder.getIntNTy(type->getScalarSizeInBits())); };
  Type* words = chunk.vectorOf(builder.getIntNTy(conversion.getType()->getPrimitiveSizeInBits()));
  Values packed(parts, Constant::getNullValue(words));
  for (const auto& [item, vector] : enumerate(source)) {
    Value* piece = builder.CreateZExt(builder.CreateBitCast(vector, bitsLike(vector->getType())), words);
    packed[item % parts] = builder.CreateOr(
        builder.CreateShl(piece, item / parts * vector->getType()->getScalarSizeInBits()), packed[item % parts]);
  }
  Values result;
  for (const auto& [leaf, type] : enumerate(leafTypes(conversion.getType()))) {
    for (Value* word : packed) {
      Value* piece = builder.CreateTrunc(builder.CreateLShr(word, leaf * type->getScalarSizeInBits()), bitsLike(type));
      result.push_back(builder.CreateBitCast(piece, chunk.vectorOf(type)));
    }
  }
  return result;
}

}  // namespace

Values widenByGroup(Chunk& chunk, Instruction& instruction) {
  const Shape& shape = chunk.shapeOf(&instruction);
  // Even an active lane may break a promise, in code that LLVM took out of a branch which that lane does not take.
  const bool keepsPromises =
      all_of(instruction.operands(), [&](Value* operand) { return chunk.shapeOf(operand).isUniform(); }) ||
      (chunk.allActive() && programUndefinedIfPoison(&instruction));
  return map_to_vector<4>(seq(shape.groups()), [&](unsigned group) {
    const unsigned lane = shape.firstLane(group);
    auto operands = map_to_vector(instruction.operands(), [&](Value* operand) { return chunk.lane(operand, lane); });
    Value* result = nullptr;
    if (keepsPromises) {
      result = createCopy(chunk.builder, instruction, operands);
    } else if (isa<PossiblyDisjointInst>(instruction) && cast<PossiblyDisjointInst>(instruction).isDisjoint()) {
      result = chunk.builder.CreateAdd(operands[0], operands[1]);
    } else {
      if (instruction.isIntDivRem() && !isSafeToSpeculativelyExecute(&instruction)) {
        Value* isNeeded = chunk.anyActive([&](unsigned other) { return shape.group(other) == group; });
        operands[1] = chunk.builder.CreateSelect(isNeeded, operands[1], ConstantInt::get(instruction.getType(), 1));
      }
      Instruction* copy = createCopy(chunk.builder, instruction, operands);
      copy->dropPoisonGeneratingAnnotations();
      result = copy;
    }
    return chunk.addOffset(result, -static_cast<uint64_t>(shape.offset(lane)));
  });
}

std::optional<Values> widenArithmetic(Chunk& chunk, Instruction& instruction) {
  if (needsDivider(instruction)) return widenDivision(chunk, instruction);
  if (auto* select = dyn_cast<SelectInst>(&instruction)) return widenSelect(chunk, *select);
  if (const auto leaf = firstLeafNamedBy(instruction)) return moveLeaves(chunk, instruction, *leaf);
  if (isa<FreezeInst>(instruction)) {
    return map_to_vector<4>(chunk.vectors(instruction.getOperand(0)),
                            [&](Value* part) { return chunk.builder.CreateFreeze(part); });
  }
  if (!hasVectorForm(chunk, instruction)) {
    auto* conversion = dyn_cast<BitCastInst>(&instruction);
    return conversion != nullptr ? std::optional(repack(chunk, *conversion)) : std::nullopt;
  }

  const unsigned parts = chunk.tile.parts();
  const auto operands = map_to_vector(instruction.operands(), [&](const Use& operand) {
    return staysScalar(operand) ? Values(parts, chunk.lane(operand, 0)) : chunk.vectors(operand);
  });
  Values result(parts * leafTypes(instruction.getType()).size());
  for (unsigned part = 0; part < parts; ++part) {
    const auto own = map_to_vector(operands, [&](const Values& operand) { return operand[part]; });
    for (const auto& [leaf, vector] : enumerate(widenPart(chunk, instruction, own)))
      result[(leaf * parts) + part] = vector;
  }
  return result;
}

}  // namespace softwarp::compiler
