#include <llvm/Analysis/VectorUtils.h>

#include <numeric>

#include "compiler/simd/widen/masked.h"
#include "compiler/simd/widen/operations.h"
#include "compiler/simd/widen/pointers.h"
#include "compiler/simd/widen/route.h"
#include "compiler/simd/widen/tables.h"
#include "compiler/simd/widen/windows.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

// Writes one access, part by part. `values_` holds a vector for each member: what a load found, or a store is to write.
class AccessWidener {
 public:
  AccessWidener(Chunk& chunk, const Access& access)
      : chunk_(chunk),
        builder_(chunk.builder),
        access_(access),
        pointers_(chunk, access.address),
        memory_(chunk, access),
        width_(chunk.tile.partLanes),
        offsets_(map_to_vector<4>(access.members, std::mem_fn(&Access::Member::offset))) {}

  bool run() {
    Instruction* first = access_.first();
    const Shape& lanes = access_.address.lanes;
    if (!access_.isStore() && !chunk_.shapeOf(first).isVarying()) {
      loadByGroup();
    } else if (!access_.address.isVarying() && lanes.isUniform()) {
      accessOneAddress();
    } else if (Value* isAligned = startsOnLines()) {
      for (const Access::Member& member : access_.members) chunk_.vectors(member.instruction->getOperand(0));
      const auto store = [&](bool streaming) {
        return [this, streaming] {
          streaming_ = streaming;
          accessByPart();
        };
      };
      choose(isAligned, store(true), store(false));
    } else {
      accessByPart();
    }
    return oneLaneAtATime_;
  }

 private:
  Value* pointerOf(unsigned lane) {
    const Shape& lanes = access_.address.lanes;
    return chunk_.addOffset(pointers_.ofGroup(lanes.group(lane), lane / width_), lanes.offset(lane));
  }

  // Null unless a store may stream. It must fill whole cache lines, or memory would have to be read after all.
  Value* startsOnLines() {
    const Shape& lanes = access_.address.lanes;
    if (!access_.first()->hasMetadata(kStreamingMark) || !chunk_.allActive() || access_.address.isVarying() ||
        width_ * access_.elementBytes() < 16)
      return nullptr;
    const int64_t stride = access_.elementBytes() * access_.members.size();
    const unsigned run = chunk_.tile.extent[0];
    const int64_t first = min_element(access_.members, [](const auto& one, const auto& other) {
                            return one.offset < other.offset;
                          })->offset;
    const bool isDense =
        all_of(access_.members, [&](const Access::Member& member) { return member.offset - first < stride; }) &&
        all_of(seq(chunk_.tile.lanes()), [&](unsigned lane) {
          return lane % run == 0 ||
                 (lanes.group(lane) == lanes.group(lane - 1) && lanes.offset(lane) == lanes.offset(lane - 1) + stride);
        });
    if (!isDense || run % width_ != 0 || run * stride % kCacheLineBytes != 0) return nullptr;
    Values starts;
    for (unsigned lane = 0; lane < chunk_.tile.lanes(); lane += run)
      starts.push_back(builder_.CreatePtrToInt(chunk_.addOffset(pointerOf(lane), first), builder_.getInt64Ty()));
    return builder_.CreateIsNull(builder_.CreateAnd(builder_.CreateOr(starts), kCacheLineBytes - 1));
  }

  void loadByGroup() {
    auto* load = cast<LoadInst>(access_.first());
    const Shape& shape = chunk_.shapeOf(load);
    const bool isPlain = access_.address.anchored() == nullptr;
    chunk_.define(load, map_to_vector<4>(seq(shape.groups()), [&](unsigned group) -> Value* {
                    const unsigned first = shape.firstLane(group);
                    Value* pointer = isPlain ? pointerOf(first) : chunk_.lane(load->getPointerOperand(), first);
                    Value* isNeeded = chunk_.anyActive([&](unsigned lane) { return shape.group(lane) == group; });
                    return memory_.load(load->getType(), pointer, isNeeded);
                  }));
  }

  void accessOneAddress() {
    Instruction* only = access_.first();
    Value* pointer = pointerOf(0);
    if (access_.isStore()) {
      createCopy(builder_, *only, {chunk_.lastActive(only->getOperand(0)), pointer});
    } else {
      chunk_.define(
          only, Values(chunk_.tile.parts(), builder_.CreateVectorSplat(width_, createCopy(builder_, *only, pointer))));
    }
  }

  // How many rows to transpose together, for `a[x * n + y]`.
  unsigned stackedRows() const {
    const Tile& tile = chunk_.tile;
    const Shape& lanes = access_.address.lanes;
    if (!chunk_.allActive() || access_.address.isVarying() || tile.extent[0] % width_ != 0 ||
        !access_.isScattered(width_))
      return 1;
    const unsigned rows = std::gcd(tile.extent[1], width_ / PowerOf2Ceil(access_.members.size()));
    const int64_t step = access_.elementBytes() * access_.members.size();
    const auto followsRowAbove = [&](unsigned lane) {
      const unsigned above = lane - tile.extent[0];
      return tile.coordinate(lane, 1) % rows == 0 ||
             (lanes.group(lane) == lanes.group(above) && lanes.offset(lane) == lanes.offset(above) + step);
    };
    const auto [first, last] = std::ranges::minmax(offsets_);
    return last - first < step && all_of(seq(tile.lanes()), followsRowAbove) ? rows : 1;
  }

  void accessByPart() {
    offsets_.truncate(access_.members.size());
    const Values nothing(chunk_.tile.parts(), PoisonValue::get(chunk_.vectorOf(access_.type())));
    auto all = map_to_vector(access_.members, [&](const Access::Member& member) {
      return access_.isStore() ? chunk_.vectors(member.instruction->getOperand(0)) : nothing;
    });
    // Where the rows of the tile are neighbours in memory, they are taken as further members of the first row's access.
    const unsigned rows = stackedRows();
    const unsigned rowParts = rows > 1 ? chunk_.tile.extent[0] / width_ : 1;
    const unsigned members = access_.members.size();
    for (unsigned index = members; index < rows * members; ++index)
      offsets_.push_back(offsets_[index - members] + (members * access_.elementBytes()));
    const auto valueAt = [&](unsigned index) -> Value*& {
      return all[index % members][part_ + (index / members * rowParts)];
    };
    for (part_ = 0; part_ < chunk_.tile.parts(); ++part_) {
      mask_ = chunk_.mask[part_];
      if (part_ / rowParts % rows != 0 || (isa<Constant>(mask_) && cast<Constant>(mask_)->isNullValue())) continue;
      values_ = map_to_vector<4>(seq(rows * members), [&](unsigned index) -> Value* { return valueAt(index); });
      if (access_.address.isVarying()) {
        accessVarying();
      } else {
        accessKnown();
      }
      for (const auto& [index, value] : enumerate(values_)) valueAt(index) = value;
    }
    if (access_.isStore()) return;
    for (const auto& [member, value] : zip(access_.members, all)) chunk_.define(member.instruction, value);
  }

  bool mayBeOn(unsigned lane) const {
    return !isa<Constant>(mask_) || !cast<Constant>(mask_)->getAggregateElement(lane)->isNullValue();
  }

  SmallVector<Bundle, 1> plan(function_ref<LanePlace(unsigned lane)> placeOf) const {
    return planWindows(access_.elementBytes(), offsets_, map_to_vector(seq(width_), [&](unsigned lane) {
                         return mayBeOn(lane) ? std::optional(placeOf(lane)) : std::nullopt;
                       }));
  }

  void accessKnown() {
    const Shape& lanes = access_.address.lanes;
    const auto bundles = plan([&](unsigned lane) {
      return LanePlace{lanes.group((part_ * width_) + lane), lanes.offset((part_ * width_) + lane)};
    });
    size_t windows = 0;
    bool overlaps = false;
    for (const Bundle& bundle : bundles) {
      windows += bundle.size();
      for (const Window& window : bundle)
        overlaps |= any_of(window.wants, [](const auto& wants) { return wants.size() > 1; });
    }
    const bool isSparse = windows > std::max<size_t>(1, width_ * values_.size() / 2);
    // Under a mask, each window needs one of its own.
    const bool gathers = !isa<Constant>(mask_) && (windows > access_.members.size() * std::max(2U, width_ / 4) ||
                                                   isSparse || (overlaps && access_.isStore()));
    oneLaneAtATime_ |= isSparse || gathers;
    if (gathers) return gatherOrScatter(pointers_.ofPart(part_));
    DenseMap<unsigned, Value*> bases;
    accessWindows(bundles, [&](unsigned group) {
      return bases.contains(group) ? bases[group] : bases[group] = pointers_.ofGroup(group, part_);
    });
  }

  // An index that is clamped, wrapped or mirrored is still a run in most parts, which is cheap to test for.
  void accessVarying() {
    if (GlobalVariable* table = smallTableOf(access_, width_)) return readTable(*table);
    const Term* index = pointers_.soleIndex();
    const int64_t bytes = access_.elementBytes();
    if (index == nullptr || index->scale % bytes != 0 || index->scale <= 0 ||
        index->scale / bytes > static_cast<int64_t>(access_.members.size()) + 1 || width_ == 1 || !index->mayRun) {
      return accessAnywhere(pointers_.ofPart(part_));
    }
    Value* indices = chunk_.vectors(index->value)[part_];
    if (indices->getType()->getScalarSizeInBits() < 32) return accessAnywhere(pointers_.ofPart(part_));
    Value* start = runStart(indices, *index);
    Value* pointers = pointers_.ofPart(part_);
    Value* run =
        builder_.CreatePtrAdd(pointerOf(part_ * width_), builder_.CreateMul(start, builder_.getInt64(index->scale)));
    Value* expected = builder_.CreateAdd(
        builder_.CreateVectorSplat(width_, builder_.CreateTrunc(start, indices->getType()->getScalarType())),
        builder_.CreateStepVector(indices->getType()));
    Value* isRun = builder_.CreateNot(chunk_.any(chunk_.intersect(mask_, builder_.CreateICmpNE(indices, expected))));
    if (index->extension != Extension::None) {
      // The run must not wrap in the index's own width.
      const uint64_t least = index->extension == Extension::Sign ? INT32_MIN : 0;
      Value* height = builder_.CreateSub(start, builder_.getInt64(least));
      isRun = builder_.CreateAnd(isRun,
                                 builder_.CreateICmpULE(height, builder_.getInt64(uint64_t{UINT32_MAX} + 1 - width_)));
    }
    choose(
        isRun,
        [&] {
          accessWindows(plan([&](unsigned lane) { return LanePlace{0, lane * index->scale}; }),
                        [&](unsigned) { return run; });
        },
        [&] { gatherOrScatter(pointers); });
  }

  // An index beyond the table still reads what lies there, or faults.
  void readTable(GlobalVariable& table) {
    Value* pointers = pointers_.ofPart(part_);
    Type* wide = builder_.getInt64Ty();
    Value* offsets = builder_.CreateSub(builder_.CreatePtrToInt(pointers, chunk_.vectorOf(wide)),
                                        builder_.CreateVectorSplat(width_, builder_.CreatePtrToInt(&table, wide)));
    const auto offsetsOf = [&](int64_t member) {
      return builder_.CreateAdd(offsets, ConstantInt::getSigned(offsets->getType(), member));
    };
    const auto [first, last] = std::ranges::minmax(offsets_);
    const int64_t room = bytesOf(table) - access_.elementBytes() - (last - first);
    Value* isBeyond =
        builder_.CreateICmpUGE(offsetsOf(first), ConstantInt::get(offsets->getType(), std::max<int64_t>(room + 1, 0)));
    choose(
        builder_.CreateNot(chunk_.any(chunk_.intersect(mask_, isBeyond))),
        [&] {
          for (const auto& [member, value] : zip(offsets_, values_))
            value = lookUp(chunk_, table, access_.type(), offsetsOf(member));
        },
        [&] { gatherOrScatterPart(pointers); });
  }

  // The index that lane 0 would have if the first active lane were part of a run.
  Value* runStart(Value* indices, const Term& index) {
    Value* bits = builder_.CreateOr(builder_.CreateZExt(chunk_.bitsOf(mask_), builder_.getInt64Ty()),
                                    uint64_t{1} << (width_ - 1));
    Value* first = isa<ConstantInt>(bits) ? builder_.getInt64(cast<ConstantInt>(bits)->getValue().countr_zero())
                                          : builder_.CreateBinaryIntrinsic(Intrinsic::cttz, bits, builder_.getTrue());
    return builder_.CreateSub(
        pointers_.extend(builder_.CreateFreeze(builder_.CreateExtractElement(indices, first)), index), first);
  }

  void choose(Value* condition, function_ref<void()> likely, function_ref<void()> otherwise) {
    const Values before = values_;
    const auto arm = [&](function_ref<void()> write) {
      return [&, write] {
        values_ = before;
        write();
        return access_.isStore() ? Values() : values_;
      };
    };
    const Values found = chunk_.choose(condition, arm(likely), arm(otherwise));
    if (!access_.isStore()) values_ = found;
  }

  // With several fields, a small vector for each lane is less work than a gather for each field.
  void accessAnywhere(Value* pointers) {
    oneLaneAtATime_ = true;
    if (access_.members.size() == 1 || !isa<Constant>(mask_)) return gatherOrScatter(pointers);
    accessWindows(plan([](unsigned lane) { return LanePlace{lane, 0}; }),
                  [&](unsigned lane) { return builder_.CreateExtractElement(pointers, lane); });
  }

  // These cost as much with no lane on as with all, and in a tree of steps most parts are idle.
  void gatherOrScatter(Value* pointers) {
    if (isa<Constant>(mask_) || chunk_.tile.parts() == 1) return gatherOrScatterPart(pointers);
    choose(chunk_.any(mask_), [&] { gatherOrScatterPart(pointers); }, [] {});
  }

  void gatherOrScatterPart(Value* pointers) {
    for (const auto& [member, value] : zip(access_.members, values_)) {
      Value* own = member.offset == 0 ? pointers : builder_.CreatePtrAdd(pointers, builder_.getInt64(member.offset));
      if (access_.isStore()) {
        memory_.scatter(value, own, mask_);
      } else {
        value = memory_.gather(value->getType(), own, mask_);
      }
    }
  }

  // Where each bundle's elements come from, for a store; where each member's lanes do, for a load.
  SmallVector<Picks> picksFor(ArrayRef<Bundle> bundles) const {
    SmallVector<Picks> picks(access_.isStore() ? bundles.size() : values_.size(), Picks(width_, -1));
    for (const auto& [number, bundle] : enumerate(bundles)) {
      for (const Window& window : bundle) {
        for (const auto& [element, wants] : enumerate(window.wants)) {
          for (const Want& want : wants) {
            if (access_.isStore()) {
              picks[number][window.position + element] = static_cast<int>((want.member * width_) + want.lane);
            } else {
              picks[want.member][want.lane] = static_cast<int>((number * width_) + window.position + element);
            }
          }
        }
      }
    }
    return picks;
  }

  void accessWindows(ArrayRef<Bundle> bundles, function_ref<Value*(unsigned group)> baseOf) {
    Values packed = access_.isStore() ? route(builder_, values_, picksFor(bundles))
                                      : Values(bundles.size(), PoisonValue::get(chunk_.vectorOf(access_.type())));
    for (const auto& [bundle, vector] : zip(bundles, packed)) {
      for (const Window& window : bundle) {
        Value* pointer = chunk_.addOffset(baseOf(window.group), window.offset);
        if (access_.isStore()) {
          storeWindow(window, pointer, vector);
        } else {
          vector = loadWindow(window, pointer, vector);
        }
      }
    }
    if (!access_.isStore()) values_ = route(builder_, packed, picksFor(bundles));
  }

  // The elements of a window that an active lane wants.
  Value* maskOf(const Window& window) {
    if (isa<Constant>(mask_)) {
      // Reading the gaps between two valid addresses is harmless.
      const auto end = find_if(reverse(window.wants), [](const auto& wants) { return !wants.empty(); }).base();
      return ConstantVector::get(map_to_vector(window.wants, [&](const auto& wants) -> Constant* {
        return builder_.getInt1(!wants.empty() || (!access_.isStore() && &wants < end));
      }));
    }
    if (all_of(window.wants, [](const auto& wants) { return wants.size() <= 1; })) {
      const auto picks = map_to_vector(
          window.wants, [&](const auto& wants) -> int { return wants.empty() ? width_ : wants.front().lane; });
      return equal(picks, seq<int>(width_))
                 ? mask_
                 : builder_.CreateShuffleVector(mask_, Constant::getNullValue(mask_->getType()), picks);
    }
    const auto wanting = map_to_vector(window.wants, [](const auto& wants) {
      uint32_t lanes = 0;
      for (const Want& want : wants) lanes |= 1U << want.lane;
      return lanes;
    });
    Value* active =
        builder_.CreateVectorSplat(window.width(), builder_.CreateZExt(chunk_.bitsOf(mask_), builder_.getInt32Ty()));
    return builder_.CreateIsNotNull(
        builder_.CreateAnd(active, ConstantDataVector::get(builder_.getContext(), wanting)));
  }

  Value* isWanted(const Window& window) {
    return chunk_.anyActive([&](unsigned lane) {
      return lane / width_ == part_ &&
             any_of(window.wants[0], [&](const Want& want) { return want.lane == lane % width_; });
    });
  }

  Value* loadWindow(const Window& window, Value* pointer, Value* packed) {
    if (window.width() == 1)
      return builder_.CreateInsertElement(packed, memory_.load(access_.type(), pointer, isWanted(window)),
                                          window.position);
    Value* loaded = memory_.load(FixedVectorType::get(access_.type(), window.width()), pointer, maskOf(window));
    if (window.width() == width_) return loaded;
    Value* widened =
        builder_.CreateShuffleVector(loaded, createSequentialMask(0, window.width(), width_ - window.width()));
    Picks picks(width_, -1);
    std::iota(picks.begin(), picks.begin() + window.position, 0);
    std::iota(picks.begin() + window.position, picks.begin() + window.position + window.width(), width_);
    return route(builder_, {packed, widened}, picks).front();
  }

  void storeWindow(const Window& window, Value* pointer, Value* packed) {
    if (streaming_) return memory_.stream(packed, pointer);
    if (window.width() == 1)
      return memory_.store(builder_.CreateExtractElement(packed, window.position), pointer, isWanted(window));
    if (window.width() != width_)
      packed = builder_.CreateShuffleVector(packed, createSequentialMask(window.position, window.width(), 0));
    memory_.store(packed, pointer, maskOf(window));
  }

  Chunk& chunk_;
  IRBuilder<>& builder_;
  const Access& access_;
  Pointers pointers_;
  MaskedMemory memory_;
  unsigned width_;
  SmallVector<int64_t, 4> offsets_;  // of what each of `values_` stands for
  unsigned part_ = 0;
  Value* mask_ = nullptr;
  Values values_;
  bool streaming_ = false;
  bool oneLaneAtATime_ = false;
};

}  // namespace

// A vector access cannot be volatile or atomic, though each of its elements is atomic. Fences hold it in place.
bool widenAccess(Chunk& chunk, const Access& access) {
  Instruction* first = access.first();
  const auto fence = [&] {
    if (!isCommunication(*first)) return;
    const AtomicOrdering ordering =
        access.isStore() ? cast<StoreInst>(first)->getOrdering() : cast<LoadInst>(first)->getOrdering();
    if (!isStrongerThanMonotonic(ordering)) {
      chunk.builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
    } else {
      chunk.builder.CreateFence(ordering == AtomicOrdering::SequentiallyConsistent ? ordering
                                                                                   : AtomicOrdering::AcquireRelease);
    }
  };
  fence();
  const bool oneLaneAtATime = AccessWidener(chunk, access).run();
  fence();
  return oneLaneAtATime;
}

}  // namespace softwarp::compiler
