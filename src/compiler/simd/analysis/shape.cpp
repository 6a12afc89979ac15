#include "compiler/simd/analysis/shape.h"

namespace softwarp::compiler {
namespace {

APInt wrapped(unsigned bits, uint64_t value) { return APInt(64, value).zextOrTrunc(bits); }

unsigned trailingZeros(uint64_t value) { return countr_zero(value); }

}  // namespace

Shape Shape::varying() { return {}; }

Shape Shape::uniform(Bases bases) {
  Shape shape;
  shape.groups_ = 1;
  if (const APInt* known = bases.range.getSingleElement()) {
    shape.lowest_ = shape.highest_ = known->getSExtValue();
    bases = Bases::zero(known->getBitWidth());
  }
  shape.bases_ = std::move(bases);
  return shape;
}

Shape Shape::constant(unsigned lanes, unsigned bits, LaneOffset value) {
  return grouped(lanes, [](unsigned) { return std::pair<int64_t, int64_t>(); }, value, Bases::zero(bits));
}

Shape Shape::grouped(unsigned lanes, LaneKey key, LaneOffset offset, Bases bases) {
  const unsigned bits = bases.range.getBitWidth();
  if (bases.zeroBits >= bits) bases = Bases::zero(bits);
  Shape shape;
  SmallVector<std::pair<int64_t, int64_t>, 16> keys;
  for (unsigned lane = 0; lane < lanes; ++lane) {
    const auto own = bases.zeroBits == kZeroBase ? std::pair<int64_t, int64_t>() : key(lane);
    shape.groupOf_.push_back(find(keys, own) - keys.begin());
    if (shape.groupOf_.back() == keys.size()) keys.push_back(own);
    shape.offsets_.push_back(SignExtend64(offset(lane), bits));
  }
  shape.groups_ = keys.size();
  if (shape.groups_ == 1) shape.groupOf_.clear();

  // As much of the offsets as alignment allows goes into the bases, and all of them if they are equal.
  const auto [lowest, highest] = std::ranges::minmax(shape.offsets_);
  int64_t moved = 0;
  if (bases.zeroBits != kZeroBase && isUIntN(bits - 1, static_cast<uint64_t>(highest) - lowest)) {
    moved = lowest == highest ? lowest : lowest & maskTrailingZeros<uint64_t>(bases.zeroBits);
    bases = {std::min(bases.zeroBits, trailingZeros(moved)), bases.range.add(wrapped(bits, moved))};
  }
  for (int64_t& own : shape.offsets_) own -= moved;
  if (lowest == highest) shape.offsets_.clear();
  shape.lowest_ = lowest - moved;
  shape.highest_ = highest - moved;
  shape.bases_ = std::move(bases);
  return shape;
}

bool Shape::isDisjoint() const {
  return !isVarying() && lowest_ >= 0 && static_cast<unsigned>(bit_width<uint64_t>(highest_)) <= bases_.zeroBits;
}

bool Shape::neverWraps(bool isSigned) const {
  if (isDisjoint()) return true;
  if (isVarying() || bits() > 32) return false;
  const ConstantRange& range = bases_.range;
  if (isSigned) {
    return isIntN(bits(), range.getSignedMin().getSExtValue() + lowest_) &&
           isIntN(bits(), range.getSignedMax().getSExtValue() + highest_);
  }
  return isUIntN(bits(), range.getUnsignedMin().getZExtValue() + lowest_) &&
         isUIntN(bits(), range.getUnsignedMax().getZExtValue() + highest_);
}

unsigned Shape::mostGroupsInAPart(unsigned partLanes) const {
  unsigned most = 1;
  for (size_t first = 0; first < groupOf_.size(); first += partLanes) {
    const auto part = ArrayRef(groupOf_).slice(first, partLanes);
    most = std::max<unsigned>(most, SmallDenseSet<uint16_t, 16>(part.begin(), part.end()).size());
  }
  return most;
}

Shape Shape::withoutOffsets(unsigned lanes, unsigned bits) const {
  if (isVarying()) return *this;
  return grouped(
      lanes, [&](unsigned lane) { return std::pair<int64_t, int64_t>(group(lane), offset(lane)); },
      [](unsigned) { return 0; }, Bases::unknown(bits));
}

bool Shape::hasSameLanes(const Shape& other) const {
  return groups_ == other.groups_ && groupOf_ == other.groupOf_ && offsets_ == other.offsets_ &&
         lowest_ == other.lowest_ && bases_.zeroBits == other.bases_.zeroBits;
}

std::string Shape::describe(unsigned lanes) const {
  if (isVarying()) return "varying";
  if (isUniform()) return "uniform";
  std::string text = isConstant() ? "constant" : formatv("{0} group{1}", groups_, groups_ == 1 ? "" : "s").str();
  if (!hasOffsets()) return text;
  text += ", offsets";
  // Runs with a constant stride are written FIRST..LAST.
  for (unsigned first = 0, last = 0; first < lanes; first = ++last) {
    while (last + 1 < lanes && offset(last + 1) - offset(last) == offset(first + 1) - offset(first)) ++last;
    text += formatv(" {0}..{1}", offset(first), offset(last));
  }
  return text;
}

Shape addScaled(const Shape& first, const Shape& second, uint64_t scale, unsigned lanes) {
  if (first.isVarying() || second.isVarying()) return Shape::varying();
  const ConstantRange& added = second.bases().range;
  const APInt factor = wrapped(first.bits(), scale);
  return Shape::grouped(
      lanes, [&](unsigned lane) { return std::pair<int64_t, int64_t>(first.group(lane), second.group(lane)); },
      [&](unsigned lane) { return first.offset(lane) + (scale * second.offset(lane)); },
      {std::min(first.bases().zeroBits, second.bases().zeroBits + trailingZeros(scale)),
       factor.isAllOnes() ? first.bases().range.sub(added) : first.bases().range.add(added.multiply(factor))});
}

Shape join(const Shape& first, const Shape& second, unsigned lanes) {
  if (first.isVarying() || second.isVarying()) return Shape::varying();
  const auto difference = [&](unsigned lane) {
    return SignExtend64(static_cast<uint64_t>(second.offset(lane)) - first.offset(lane), first.bits());
  };
  unsigned zeroBits = std::min(first.bases().zeroBits, second.bases().zeroBits);
  for (unsigned lane = 0; lane < lanes; ++lane) zeroBits = std::min(zeroBits, trailingZeros(difference(lane)));
  return Shape::grouped(
      lanes,
      [&](unsigned lane) {
        return std::pair<int64_t, int64_t>((first.group(lane) << 16U) | second.group(lane), difference(lane));
      },
      [&](unsigned lane) { return first.offset(lane); }, {zeroBits, ConstantRange::getFull(first.bits())});
}

std::optional<Shape> extend(const Shape& narrow, unsigned bits, bool isSigned, unsigned lanes) {
  if (narrow.isConstant()) {
    const uint64_t kept = isSigned ? UINT64_MAX : maxUIntN(narrow.bits());
    return Shape::constant(lanes, bits, [&](unsigned lane) { return narrow.offset(lane) & kept; });
  }
  if (!narrow.neverWraps(isSigned)) return std::nullopt;
  const ConstantRange& range = narrow.bases().range;
  return Shape::grouped(
      lanes, [&](unsigned lane) { return std::pair<int64_t, int64_t>(narrow.group(lane), 0); },
      [&](unsigned lane) { return narrow.offset(lane); },
      {narrow.bases().zeroBits, isSigned ? range.signExtend(bits) : range.zeroExtend(bits)});
}

}  // namespace softwarp::compiler
