#include "compiler/simd/widen/operations.h"

namespace softwarp::compiler {
namespace {

// The type in which a lane's value lies in an array, where a vector's elements must be whole, aligned bytes.
Type* storedType(Type* leaf) {
  return leaf->isIntegerTy()
             ? IntegerType::get(leaf->getContext(), std::max<unsigned>(8, PowerOf2Ceil(leaf->getIntegerBitWidth())))
             : leaf;
}

// A value of every lane, on the stack.
class LaneArray {
 public:
  LaneArray(Chunk& chunk, Type* type, ArrayRef<Value*> vectors = {}) : chunk_(chunk), type_(type) {
    const unsigned parts = chunk.tile.parts();
    for (const auto& [index, leaf] : enumerate(leafTypes(type))) {
      Type* stored = storedType(leaf);
      if (vectors.empty()) {
        leaves_.push_back(createTemporary(chunk.builder, ArrayType::get(stored, chunk.tile.lanes())));
        continue;
      }
      leaves_.push_back(chunk.spill(map_to_vector(vectors.slice(index * parts, parts), [&](Value* part) {
        return chunk.builder.CreateZExtOrBitCast(part, chunk.vectorOf(stored));
      })));
    }
  }

  Value* load(Value* lane) const {
    IRBuilder<>& builder = chunk_.builder;
    Values leaves;
    for (const auto& [array, leaf] : zip(leaves_, leafTypes(type_))) {
      leaves.push_back(builder.CreateTruncOrBitCast(
          builder.CreateLoad(storedType(leaf), builder.CreateGEP(storedType(leaf), array, lane)), leaf));
    }
    return joinLeaves(builder, type_, leaves);
  }

  void store(Value* lane, Value* value) const {
    IRBuilder<>& builder = chunk_.builder;
    if (leaves_.empty()) return;
    for (const auto& [array, leaf] : zip(leaves_, splitLeaves(builder, value))) {
      Type* stored = storedType(leaf->getType());
      builder.CreateStore(builder.CreateZExtOrBitCast(leaf, stored), builder.CreateGEP(stored, array, lane));
    }
  }

  Values vectors() const {
    IRBuilder<>& builder = chunk_.builder;
    Values all;
    for (const auto& [array, leaf] : zip(leaves_, leafTypes(type_))) {
      for (unsigned first = 0; first < chunk_.tile.lanes(); first += chunk_.tile.partLanes) {
        Value* stored = builder.CreateAlignedLoad(chunk_.vectorOf(storedType(leaf)),
                                                  builder.CreateConstGEP1_32(storedType(leaf), array, first), Align());
        all.push_back(builder.CreateTruncOrBitCast(stored, chunk_.vectorOf(leaf)));
      }
    }
    return all;
  }

 private:
  Chunk& chunk_;
  Type* type_;
  SmallVector<AllocaInst*, 2> leaves_;
};

void loopOverParts(Chunk& chunk, function_ref<void(Value* lane)> visit) {
  IRBuilder<>& builder = chunk.builder;
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* body = chunk.createBlock("part");
  builder.CreateBr(body);
  builder.SetInsertPoint(body);
  PHINode* first = builder.CreatePHI(builder.getInt64Ty(), 2);
  for (unsigned lane = 0; lane < chunk.tile.partLanes; ++lane) visit(chunk.addOffset(first, lane));
  Value* next = chunk.addOffset(first, chunk.tile.partLanes);
  first->addIncoming(builder.getInt64(0), before);
  first->addIncoming(next, builder.GetInsertBlock());
  BasicBlock* after = chunk.createBlock("parts.done");
  builder.CreateCondBr(builder.CreateICmpEQ(next, builder.getInt64(chunk.tile.lanes())), after, body);
  builder.SetInsertPoint(after);
}

void loopOverBits(Chunk& chunk, Value* bits, unsigned firstLane, function_ref<void(Value* lane)> visit) {
  IRBuilder<>& builder = chunk.builder;
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* body = chunk.createBlock("lane");
  BasicBlock* after = chunk.createBlock("lanes.done");
  builder.CreateCondBr(builder.CreateIsNull(bits), after, body);
  builder.SetInsertPoint(body);
  PHINode* left = builder.CreatePHI(bits->getType(), 2);
  visit(builder.CreateAdd(builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue()),
                          builder.getInt64(firstLane)));
  Value* rest = builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1)));
  left->addIncoming(bits, before);
  left->addIncoming(rest, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateIsNull(rest), after, body);
  builder.SetInsertPoint(after);
}

}  // namespace

Values forEachLane(Chunk& chunk, ArrayRef<Value*> operands, Type* result, LaneBody body, bool unroll) {
  Values uniform;
  SmallVector<std::optional<LaneArray>> arrays;
  for (Value* operand : operands) {
    const bool isUniform = chunk.shapeOf(operand).isUniform();
    uniform.push_back(isUniform ? chunk.lane(operand, 0) : nullptr);
    arrays.push_back(isUniform ? std::nullopt
                               : std::optional(LaneArray(chunk, operand->getType(), chunk.vectors(operand))));
  }
  if (chunk.tile.lanes() == 1) {
    for (const auto& [own, array] : zip(uniform, arrays)) own = array ? array->load(chunk.builder.getInt64(0)) : own;
    Value* only = body(uniform);
    return result->isVoidTy() ? Values() : map_to_vector<4>(splitLeaves(chunk.builder, only), [&](Value* leaf) {
      return chunk.builder.CreateVectorSplat(1, leaf);
    });
  }
  const LaneArray results(chunk, result);
  const auto visit = [&](Value* lane) {
    const auto own = map_to_vector(
        seq(operands.size()), [&](size_t index) { return arrays[index] ? arrays[index]->load(lane) : uniform[index]; });
    results.store(lane, body(own));
  };

  if (chunk.allActive() && unroll) {
    loopOverParts(chunk, visit);
    return results.vectors();
  }
  const unsigned partsInWord = 64 / chunk.tile.partLanes;
  for (unsigned part = 0; part < chunk.tile.parts(); part += partsInWord) {
    Value* bits = chunk.bitsOf(ArrayRef(chunk.mask).drop_front(part).take_front(partsInWord));
    loopOverBits(chunk, chunk.builder.CreateZExt(bits, chunk.builder.getInt64Ty()), part * chunk.tile.partLanes, visit);
  }
  return results.vectors();
}

Values widenLaneByLane(Chunk& chunk, Instruction& instruction) {
  Type* result = instruction.use_empty() ? chunk.builder.getVoidTy() : instruction.getType();
  return forEachLane(chunk, Values(instruction.operand_values()), result,
                     [&](ArrayRef<Value*> operands) { return createCopy(chunk.builder, instruction, operands); });
}

}  // namespace softwarp::compiler
