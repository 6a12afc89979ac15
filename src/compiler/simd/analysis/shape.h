// What is known about a value across the lanes of a chunk.
//
// Unless it is *varying*, the lanes fall into groups, and in each active lane
//
//     value = base[group(lane)] + offset(lane)      (wrapping, in the value's own width)
//
// where only the bases are computed at run time. For four rows of a 16x16 block, `tx` is one group with offsets 0..15
// four times over; `ty * n` is four groups with no offsets; and `ty * n + tx` is four runs of neighbours in memory.
#pragma once

#include <llvm/IR/ConstantRange.h>

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

class Shape {
 public:
  static constexpr unsigned kZeroBase = 64;  // as zeroBits: every base is 0

  // What is known of every base: a multiple of 2^zeroBits, within `range`.
  struct Bases {
    unsigned zeroBits;
    ConstantRange range;

    static Bases unknown(unsigned bits) { return {0, ConstantRange::getFull(bits)}; }
    static Bases zero(unsigned bits) { return {kZeroBase, APInt::getZero(bits)}; }
  };

  using LaneKey = function_ref<std::pair<int64_t, int64_t>(unsigned lane)>;
  using LaneOffset = function_ref<uint64_t(unsigned lane)>;

  static Shape varying();
  static Shape uniform(Bases bases);

  // Lanes with equal keys form a group.
  static Shape grouped(unsigned lanes, LaneKey key, LaneOffset offset, Bases bases);
  static Shape constant(unsigned lanes, unsigned bits, LaneOffset value);

  bool isVarying() const { return groups_ == 0; }
  bool isUniform() const { return groups_ == 1 && lowest_ == highest_; }
  bool isConstant() const { return groups_ == 1 && bases_.zeroBits == kZeroBase; }  // each lane is its offset
  bool hasOffsets() const { return lowest_ != 0 || highest_ != 0; }

  unsigned groups() const { return groups_; }
  unsigned group(unsigned lane) const { return groupOf_.empty() ? 0 : groupOf_[lane]; }
  unsigned firstLane(unsigned group) const { return groupOf_.empty() ? 0 : find(groupOf_, group) - groupOf_.begin(); }
  int64_t offset(unsigned lane) const { return offsets_.empty() ? lowest_ : offsets_[lane]; }
  int64_t lowestOffset() const { return lowest_; }
  int64_t highestOffset() const { return highest_; }
  const Bases& bases() const { return bases_; }
  unsigned bits() const { return bases_.range.getBitWidth(); }

  // The offsets lie wholly in the bases' zero bits, so adding them carries nothing.
  bool isDisjoint() const;

  // Whether base + offset is certain not to wrap in any lane, active or not.
  bool neverWraps(bool isSigned) const;

  unsigned mostGroupsInAPart(unsigned partLanes) const;

  // The same lanes, with groups split until no offsets are left.
  Shape withoutOffsets(unsigned lanes, unsigned bits) const;

  bool hasSameLanes(const Shape& other) const;
  std::string describe(unsigned lanes) const;

 private:
  unsigned groups_ = 0;
  SmallVector<uint16_t, 0> groupOf_;  // empty for one group; numbered in order of first appearance
  SmallVector<int64_t, 0> offsets_;   // empty if all are equal; sign-extended
  int64_t lowest_ = 0;
  int64_t highest_ = 0;
  Bases bases_ = Bases::unknown(1);
};

// first + scale * second.
Shape addScaled(const Shape& first, const Shape& second, uint64_t scale, unsigned lanes);

// A shape that describes both, with the offsets of the first.
Shape join(const Shape& first, const Shape& second, unsigned lanes);

// The shape after sign or zero extension, if the offsets survive it.
std::optional<Shape> extend(const Shape& narrow, unsigned bits, bool isSigned, unsigned lanes);

}  // namespace softwarp::compiler
