#include "compiler/simd/widen/chunk.h"

#include <llvm/Analysis/ConstantFolding.h>

#include "compiler/support/errors.h"

namespace softwarp::compiler {
namespace {

unsigned elementCount(const Type* type) {
  if (const auto* vector = dyn_cast<FixedVectorType>(type)) return vector->getNumElements();
  return type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
}

bool isLeaf(const Type* type) { return !type->isAggregateType() && !type->isVectorTy(); }
Type* elementType(Type* type, unsigned index) { return type->getContainedType(type->isStructTy() ? index : 0); }

Value* takeLeaves(IRBuilderBase& builder, Type* type, ArrayRef<Value*>& leaves) {
  if (isLeaf(type)) return leaves.consume_front();
  Value* whole = PoisonValue::get(type);
  for (unsigned index = 0; index < elementCount(type); ++index) {
    Value* element = takeLeaves(builder, elementType(type, index), leaves);
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, element, index)
                               : builder.CreateInsertValue(whole, element, index);
  }
  return whole;
}

}  // namespace

SmallVector<Type*, 2> leafTypes(Type* type) {
  if (type->isVoidTy()) return {};
  if (isLeaf(type)) return {type};
  SmallVector<Type*, 2> leaves;
  for (unsigned index = 0; index < elementCount(type); ++index)
    append_range(leaves, leafTypes(elementType(type, index)));
  return leaves;
}

Values splitLeaves(IRBuilderBase& builder, Value* value) {
  Type* type = value->getType();
  if (type->isVoidTy()) return {};
  if (isLeaf(type)) return {value};
  Values leaves;
  for (unsigned index = 0; index < elementCount(type); ++index) {
    append_range(leaves, splitLeaves(builder, type->isVectorTy() ? builder.CreateExtractElement(value, index)
                                                                 : builder.CreateExtractValue(value, index)));
  }
  return leaves;
}

Value* joinLeaves(IRBuilderBase& builder, Type* type, ArrayRef<Value*> leaves) {
  return takeLeaves(builder, type, leaves);
}

void Variable::allocate(IRBuilderBase& builder, ArrayRef<Value*> like) {
  if (slots_.empty())
    slots_ = map_to_vector<4>(like, [&](Value* value) { return createTemporary(builder, value->getType()); });
}

void Variable::write(IRBuilderBase& builder, ArrayRef<Value*> values) {
  allocate(builder, values);
  for (const auto& [value, slot] : zip_equal(values, slots_)) builder.CreateStore(value, slot);
}

Values Variable::read(IRBuilderBase& builder, ArrayRef<Value*> like) {
  allocate(builder, like);
  return map_to_vector<4>(
      slots_, [&](AllocaInst* slot) -> Value* { return builder.CreateLoad(slot->getAllocatedType(), slot); });
}

void Chunk::startBlock() {
  local_.clear();
  widened_.clear();
}

void Chunk::define(const Value* value, Values values) {
  if (const auto variable = exported_.find(value); variable != exported_.end()) variable->second.write(builder, values);
  local_[value] = std::move(values);
}

Values Chunk::read(Value* value) {
  if (auto* constant = dyn_cast<Constant>(value))
    return {isa<UndefValue>(constant) ? Constant::getNullValue(value->getType()) : constant};
  if (const auto known = local_.find(value); known != local_.end()) return known->second;
  if (const auto known = bound_.find(value); known != bound_.end()) return known->second;
  const auto variable = exported_.find(value);
  if (variable == exported_.end()) internalError("a value is read before it is widened");
  return local_[value] = variable->second.read(builder, placeholder(value));
}

Values Chunk::placeholder(const Value* value) const {
  const Shape& shape = shapeOf(value);
  Values poison(shape.groups(), PoisonValue::get(value->getType()));
  if (!shape.isVarying()) return poison;
  for (Type* leaf : leafTypes(value->getType())) poison.append(tile.parts(), PoisonValue::get(vectorOf(leaf)));
  return poison;
}

Value* Chunk::base(Value* value, unsigned group) {
  return shapeOf(value).isConstant() ? Constant::getNullValue(value->getType()) : read(value)[group];
}

Value* Chunk::addOffset(Value* scalar, int64_t offset) {
  if (offset == 0) return scalar;
  if (scalar->getType()->isPointerTy()) return builder.CreatePtrAdd(scalar, builder.getInt64(offset));
  return builder.CreateAdd(scalar, ConstantInt::get(scalar->getType(), offset, true, /*ImplicitTrunc=*/true));
}

Value* Chunk::lane(Value* value, unsigned lane) {
  const Shape& shape = shapeOf(value);
  return addOffset(base(value, shape.group(lane)), shape.offset(lane));
}

Value* Chunk::spread(const Shape& shape, unsigned part, function_ref<Value*(unsigned group)> baseOf) {
  const unsigned width = tile.partLanes;
  const auto lanes = seq(part * width, (part + 1) * width);
  Value* vector = nullptr;
  for (const unsigned group :
       SmallSetVector<unsigned, 4>(from_range, map_range(lanes, [&](unsigned lane) { return shape.group(lane); }))) {
    Value* same = builder.CreateVectorSplat(width, baseOf(group));
    const auto picks = map_to_vector(
        lanes, [&](unsigned lane) -> int { return (lane % width) + (shape.group(lane) == group ? width : 0); });
    vector = vector == nullptr ? same : builder.CreateShuffleVector(vector, same, picks);
  }
  if (all_of(lanes, [&](unsigned lane) { return shape.offset(lane) == 0; })) return vector;
  const bool isPointer = vector->getType()->isPtrOrPtrVectorTy();
  Type* type = isPointer ? builder.getInt64Ty() : vector->getType()->getScalarType();
  Value* offsets = ConstantVector::get(
      map_to_vector(lanes, [&](unsigned lane) { return ConstantInt::get(type, shape.offset(lane), true, true); }));
  return isPointer ? builder.CreatePtrAdd(vector, offsets) : builder.CreateAdd(vector, offsets);
}

Values Chunk::vectors(Value* value) {
  const Shape& shape = shapeOf(value);
  if (shape.isVarying()) return read(value);
  if (const auto known = widened_.find(value); known != widened_.end()) return known->second;
  const auto leaves =
      map_to_vector(seq(shape.groups()), [&](unsigned group) { return splitLeaves(builder, base(value, group)); });
  Values result;
  for (size_t leaf = 0; leaf < leaves.front().size(); ++leaf) {
    for (unsigned part = 0; part < tile.parts(); ++part) {
      result.push_back(part != 0 && shape.isUniform() ? result.back() : spread(shape, part, [&](unsigned group) {
        return leaves[group][leaf];
      }));
    }
  }
  return widened_[value] = result;
}

Values Chunk::as(Value* value, const Shape& shape) {
  if (shape.isVarying()) return vectors(value);
  const Shape& own = shapeOf(value);
  return map_to_vector<4>(seq(shape.groups()), [&](unsigned group) {
    const unsigned first = shape.firstLane(group);
    return addOffset(base(value, own.group(first)), static_cast<uint64_t>(own.offset(first)) - shape.offset(first));
  });
}

Values Chunk::uniformMask(bool on) const {
  return Values(tile.parts(), ConstantInt::getBool(vectorOf(builder.getInt1Ty()), on));
}

// A select, since a lane that is off may hold poison in `second`.
Values Chunk::intersect(ArrayRef<Value*> first, ArrayRef<Value*> second) {
  return map_to_vector<4>(seq(first.size()), [&](size_t part) {
    const auto* known = dyn_cast<Constant>(first[part]);
    if (known != nullptr && known->isAllOnesValue()) return second[part];
    return known != nullptr && known->isNullValue() ? first[part] : builder.CreateLogicalAnd(first[part], second[part]);
  });
}

Values Chunk::invert(ArrayRef<Value*> lanes) {
  return map_to_vector<4>(lanes, [&](Value* part) { return builder.CreateNot(part); });
}

Value* Chunk::any(ArrayRef<Value*> lanes) {
  if (any_of(lanes, [](Value* part) { return isa<Constant>(part) && !cast<Constant>(part)->isNullValue(); }))
    return builder.getTrue();
  return builder.CreateIsNotNull(bitsOf(builder.CreateOr(lanes)));
}

Value* Chunk::bitsOf(ArrayRef<Value*> lanes) {
  Type* type = builder.getIntNTy(lanes.size() * tile.partLanes);
  Value* bits = nullptr;
  for (const auto& [part, vector] : enumerate(lanes)) {
    Value* own = builder.CreateBitCast(vector, builder.getIntNTy(tile.partLanes));
    if (auto* known = dyn_cast<Constant>(own))
      own = ConstantFoldConstant(known, builder.GetInsertBlock()->getDataLayout());
    own = builder.CreateZExt(own, type);
    bits = part == 0 ? own : builder.CreateOr(builder.CreateShl(own, part * tile.partLanes), bits);
  }
  return bits;
}

Value* Chunk::anyActive(function_ref<bool(unsigned lane)> chosen) {
  if (all_of(seq(tile.lanes()), chosen)) return builder.getTrue();
  Values found;
  for (unsigned part = 0; part < tile.parts(); ++part) {
    uint64_t wanted = 0;
    for (unsigned lane = 0; lane < tile.partLanes; ++lane)
      wanted |= static_cast<uint64_t>(chosen((part * tile.partLanes) + lane)) << lane;
    if (wanted != 0) found.push_back(builder.CreateAnd(bitsOf(mask[part]), wanted));
  }
  return builder.CreateIsNotNull(builder.CreateOr(found));
}

Value* Chunk::lastActive(Value* value) {
  if (shapeOf(value).isUniform()) return lane(value, 0);
  const Values all = vectors(value);
  const auto lastIn = [&](unsigned part, Value* bits) {
    Value* above = isa<ConstantInt>(bits)
                       ? ConstantInt::get(bits->getType(), cast<ConstantInt>(bits)->getValue().countl_zero())
                       : builder.CreateBinaryIntrinsic(Intrinsic::ctlz, bits, builder.getFalse());
    Value* index =
        builder.CreateAnd(builder.CreateNot(builder.CreateZExt(above, builder.getInt32Ty())), tile.partLanes - 1);
    Values leaves;
    for (size_t item = part; item < all.size(); item += tile.parts())
      leaves.push_back(builder.CreateExtractElement(all[item], index));
    return joinLeaves(builder, value->getType(), leaves);
  };
  Value* result = nullptr;
  for (unsigned part = 0; part < tile.parts(); ++part) {
    Value* bits = bitsOf(mask[part]);
    if (isa<Constant>(bits) && cast<Constant>(bits)->isNullValue()) continue;
    result = result == nullptr ? lastIn(part, bits)
                               : builder.CreateSelect(builder.CreateIsNotNull(bits), lastIn(part, bits), result);
  }
  return result != nullptr ? result : PoisonValue::get(value->getType());
}

AllocaInst* Chunk::spill(ArrayRef<Value*> parts) {
  Type* element = parts.front()->getType()->getScalarType();
  AllocaInst* array = createTemporary(builder, ArrayType::get(element, parts.size() * tile.partLanes));
  array->setAlignment(Align(64));
  for (const auto& [part, vector] : enumerate(parts)) {
    builder.CreateAlignedStore(vector, builder.CreateConstGEP1_32(element, array, part * tile.partLanes), Align());
  }
  return array;
}

Values Chunk::choose(Value* condition, function_ref<Values()> likely, function_ref<Values()> otherwise) {
  const std::array arms = {createBlock("likely"), createBlock("otherwise")};
  BasicBlock* after = createBlock("chosen");
  builder.CreateCondBr(condition, arms[0], arms[1], MDBuilder(builder.getContext()).createBranchWeights(8, 1));
  Variable result;
  for (const auto& [arm, write] : zip(arms, std::array{likely, otherwise})) {
    builder.SetInsertPoint(arm);
    result.write(builder, write());
    builder.CreateBr(after);
  }
  builder.SetInsertPoint(after);
  return result.read(builder, {});
}

BasicBlock* Chunk::createBlock(const Twine& name) const {
  return BasicBlock::Create(builder.getContext(), name, builder.GetInsertBlock()->getParent());
}

}  // namespace softwarp::compiler
