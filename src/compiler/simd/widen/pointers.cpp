#include "compiler/simd/widen/pointers.h"

#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

auto varyingTerms(const Address& address) {
  return make_filter_range(address.terms, [](const Term& term) { return term.kind == Term::Kind::Varying; });
}

}  // namespace

Value* Pointers::extend(Value* value, const Term& term) {
  return chunk_.builder.CreateIntCast(value, value->getType()->getWithNewBitWidth(64),
                                      term.extension != Extension::Zero);
}

// The address of `lane`, less its offset in Address::lanes. Constants go last, where an instruction can absorb them.
Value* Pointers::sumAt(unsigned lane, Value* anchorOffset) {
  IRBuilder<>& builder = chunk_.builder;
  const Shape& baseShape = chunk_.shapeOf(address_.base);
  Value* pointer = chunk_.base(address_.base, baseShape.group(lane));
  uint64_t constant = static_cast<uint64_t>(address_.constant) + baseShape.offset(lane) - address_.lanes.offset(lane);
  for (const Term& term : address_.terms) {
    const Shape& shape = chunk_.shapeOf(term.value);
    if (term.kind == Term::Kind::Varying) continue;
    Value* index = nullptr;
    if (term.kind == Term::Kind::Split || shape.isConstant()) {
      index = extend(chunk_.lane(term.value, lane), term);
    } else {
      index = chunk_.base(term.value, shape.group(lane));
      constant += static_cast<uint64_t>(term.scale) * shape.offset(lane);
      index = term.kind == Term::Kind::Exact
                  ? extend(index, term)
                  : builder.CreateSub(extend(builder.CreateAdd(index, anchorOffset), term),
                                      builder.CreateSExt(anchorOffset, builder.getInt64Ty()));
    }
    if (const auto* known = dyn_cast<ConstantInt>(index)) {
      constant += known->getZExtValue() * term.scale;
    } else {
      pointer = builder.CreatePtrAdd(pointer, builder.CreateMul(index, builder.getInt64(term.scale)));
    }
  }
  return chunk_.addOffset(pointer, constant);
}

// The offset in `shape` of the first active lane of a group in a part; anything if there is none.
Value* Pointers::activeOffset(const Shape& shape, unsigned group, unsigned part) {
  IRBuilder<>& builder = chunk_.builder;
  const unsigned width = chunk_.tile.partLanes;
  const unsigned first = part * width;
  SmallVector<unsigned, 16> members;
  uint64_t memberBits = 0;
  for (unsigned lane = 0; lane < width; ++lane) {
    if (address_.lanes.group(first + lane) != group) continue;
    members.push_back(lane);
    memberBits |= uint64_t{1} << lane;
  }
  Value* active =
      builder.CreateAnd(builder.CreateZExt(chunk_.bitsOf(chunk_.mask[part]), builder.getInt32Ty()), memberBits);
  Value* lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, builder.CreateOr(active, uint64_t{1} << members.back()),
                                              builder.getTrue());

  const auto offsetOf = [&](unsigned member) { return static_cast<uint32_t>(shape.offset(first + member)); };
  const uint32_t stride = members.size() > 1 ? offsetOf(members[1]) - offsetOf(members[0]) : 0;
  const uint32_t origin = offsetOf(members[0]) - (stride * members[0]);
  if (all_of(members, [&](unsigned member) { return offsetOf(member) == origin + (stride * member); })) {
    return builder.CreateAdd(builder.CreateMul(lane, builder.getInt32(stride)), builder.getInt32(origin));
  }
  return builder.CreateExtractElement(
      ConstantDataVector::get(builder.getContext(), map_to_vector(seq(width), offsetOf)), lane);
}

Value* Pointers::ofGroup(unsigned group, unsigned part) {
  const Term* anchored = address_.anchored();
  const unsigned first = address_.lanes.firstLane(group);
  if (anchored != nullptr && !chunk_.allActive())
    return sumAt(first, activeOffset(chunk_.shapeOf(anchored->value), group, part));
  Value*& known = groups_[group];
  if (known != nullptr) return known;
  if (anchored == nullptr) return known = sumAt(first, nullptr);
  // The lowest, so that an index that has gone below 0 faults as it does on a GPU.
  const Shape& shape = chunk_.shapeOf(anchored->value);
  int64_t lowest = shape.offset(first);
  for (unsigned lane = first; lane < chunk_.tile.lanes(); ++lane) {
    if (address_.lanes.group(lane) == group) lowest = std::min(lowest, shape.offset(lane));
  }
  return known = sumAt(first, chunk_.builder.getInt32(lowest));
}

const Term* Pointers::soleIndex() const {
  const Shape& lanes = address_.lanes;
  if (lanes.isVarying() || range_size(varyingTerms(address_)) != 1) return nullptr;
  for (unsigned lane = 1; lane < chunk_.tile.lanes(); ++lane) {
    const bool continuesPart = lane % chunk_.tile.partLanes != 0;
    if (continuesPart && (lanes.group(lane) != lanes.group(lane - 1) || lanes.offset(lane) != lanes.offset(lane - 1)))
      return nullptr;
  }
  return &*varyingTerms(address_).begin();
}

// Offsets in shared memory and in the frame fit 32 bits, and a gather takes twice as many such indices.
Value* Pointers::withNarrowIndex(unsigned part) {
  IRBuilder<>& builder = chunk_.builder;
  const Shape& lanes = address_.lanes;
  const auto placement = placementOf(getUnderlyingObject(address_.base));
  if (!placement || (placement->place != Place::Shared && placement->place != Place::Frame) || lanes.isVarying() ||
      lanes.groups() != 1)
    return nullptr;
  Type* type = chunk_.vectorOf(builder.getInt32Ty());
  Value* index = chunk_.spread(lanes, part, [&](unsigned) { return builder.getInt32(0); });
  for (const Term& term : varyingTerms(address_)) {
    Value* narrow = builder.CreateIntCast(chunk_.vectors(term.value)[part], type, term.extension != Extension::Zero);
    index = builder.CreateAdd(index, builder.CreateMul(narrow, ConstantInt::get(type, term.scale, true, true)));
  }
  return builder.CreatePtrAdd(ofGroup(0, part), index);
}

Value* Pointers::ofPart(unsigned part) {
  IRBuilder<>& builder = chunk_.builder;
  const Shape& lanes = address_.lanes;
  const unsigned first = part * chunk_.tile.partLanes;
  if (const Term* index = soleIndex(); index != nullptr && index->scale > 0 && index->scale <= 8) {
    Value* start = chunk_.addOffset(ofGroup(lanes.group(first), part), lanes.offset(first));
    return builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), index->scale), start,
                             extend(chunk_.vectors(index->value)[part], *index));
  }
  if (Value* pointers = withNarrowIndex(part)) return pointers;

  Value* pointers = lanes.isVarying()
                        ? builder.CreatePtrAdd(chunk_.vectors(address_.base)[part], builder.getInt64(address_.constant))
                        : chunk_.spread(lanes, part, [&](unsigned group) { return ofGroup(group, part); });
  for (const Term& term : address_.terms) {
    if (!lanes.isVarying() && term.kind != Term::Kind::Varying) continue;
    Value* index = extend(chunk_.vectors(term.value)[part], term);
    pointers =
        builder.CreatePtrAdd(pointers, builder.CreateMul(index, ConstantInt::getSigned(index->getType(), term.scale)));
  }
  return pointers;
}

}  // namespace softwarp::compiler
