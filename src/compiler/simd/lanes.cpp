#include "compiler/simd/lanes.h"

#include "compiler/native/passes.h"
#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

// Pads so that every run of `granule` slots is a box: part of a row, whole rows, or whole planes.
Extents pad(const Extents& size, unsigned granule) {
  Extents padded = size;
  unsigned last = 0;
  for (unsigned dimension = 0; dimension < kDimensions; ++dimension) {
    const unsigned length = size[dimension];
    padded[dimension] = length >= granule ? alignTo(length, granule) : PowerOf2Ceil(length);
    granule = std::max(1U, granule / padded[dimension]);
    if (length > 1) last = dimension;
  }
  padded[last] *= granule;
  return padded;
}

// Whether a thread's slot is its linear index.
bool keepsOrder(const LaneLayout& layout) {
  return (layout.size[2] == 1 || layout.size[1] == layout.padded[1]) &&
         (layout.size[1] * layout.size[2] == 1 || layout.size[0] == layout.padded[0]);
}

Value* createLane(IRBuilderBase& builder, const LaneLayout& layout, unsigned dimension) {
  if (layout.padded[dimension] == 1) return builder.getInt32(0);
  CallInst* lane = createIndexRead(builder, Index::Lane, dimension);
  lane->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, layout.padded[dimension])));
  return lane;
}

Value* createLinear(IRBuilderBase& builder, const LaneLayout& layout, const Extents& extents) {
  Value* linear = createLane(builder, layout, 0);
  unsigned stride = extents[0];
  for (unsigned dimension = 1; dimension < kDimensions; stride *= extents[dimension++]) {
    if (extents[dimension] == 1) continue;
    Value* before = builder.CreateMul(createLane(builder, layout, dimension), builder.getInt32(stride), "", true, true);
    linear = builder.CreateAdd(before, linear, "", true, true);
  }
  return linear;
}

// A thread's index when the block has been made one row.
Value* createUnflattened(IRBuilderBase& builder, const LaneLayout& layout, const abi::Dim3& known, unsigned dimension) {
  const auto length = [&](unsigned along) -> Value* {
    if (extent(known, along) != 0) return builder.getInt32(extent(known, along));
    return createIndexRead(builder, Index::BlockSize, along);
  };
  Value* index = createLane(builder, layout, 0);
  for (unsigned below = 0; below < dimension; ++below) index = builder.CreateUDiv(index, length(below));
  return dimension + 1 == kDimensions ? index : builder.CreateURem(index, length(dimension));
}

// Returns true if the block was made one row.
bool chooseLayout(SimdKernel& kernel) {
  const abi::Dim3& known = kernel.variant.facts.blockSize;
  const bool wholeWarps = needsWholeWarps(kernel.function());
  LaneLayout& layout = kernel.lanes;
  layout.size = {known.x, known.y, known.z};
  layout.runTimeSize = volume(layout.size) == 0;
  if (layout.runTimeSize) layout.size = {abi::kMaxBlockThreads, 1, 1};
  layout.partLanes = kernel.variant.target.vectorLanes();
  if (!wholeWarps) layout.partLanes = std::min<unsigned>(layout.partLanes, PowerOf2Ceil(volume(layout.size)));

  const unsigned granule = wholeWarps ? abi::kWarpSize : layout.partLanes;
  layout.padded = pad(layout.size, granule);
  if (layout.runTimeSize) return known.y != 1 || known.z != 1;
  if (!wholeWarps || keepsOrder(layout)) return false;
  layout.size = {volume(layout.size), 1, 1};
  layout.padded = pad(layout.size, granule);
  return true;
}

// A function that is called lane by lane is told which thread calls it.
void passThreadIndices(CallInst& call, const abi::Dim3& known) {
  IRBuilder<> builder(&call);
  SmallVector<Value*> indices;
  for (unsigned dimension = 0; dimension < kDimensions; ++dimension) {
    indices.push_back(extent(known, dimension) == 1 ? builder.getInt32(0)
                                                    : cast<Value>(createIndexRead(builder, Index::Thread, dimension)));
  }
  replaceAndErase(
      &call, CallBase::Create(&call, ArrayRef(OperandBundleDef(kThreadBundle.str(), indices)), call.getIterator()));
}

}  // namespace

unsigned Tile::coordinate(unsigned lane, unsigned dimension) const {
  for (unsigned below = 0; below < dimension; ++below) lane /= extent[below];
  return lane % extent[dimension];
}

SmallVector<Tile> tilesOf(const LaneLayout& layout, unsigned granule, unsigned limit) {
  SmallVector<Tile> tiles;
  Tile tile = {.block = layout.padded, .partLanes = layout.partLanes};
  for (unsigned dimension = 0; dimension < kDimensions; ++dimension) {
    for (unsigned length = dimension == 0 ? 1 : 2; length <= layout.padded[dimension]; ++length) {
      tile.extent[dimension] = length;
      if (layout.padded[dimension] % length != 0 || tile.lanes() % granule != 0) continue;
      if (tiles.empty() || tile.lanes() <= limit) tiles.push_back(tile);
    }
  }
  return tiles;
}

bool needsWholeWarps(Function& function) {
  return any_of(instructions(function), [](const Instruction& instruction) {
    const auto wait = asWait(&instruction);
    return instruction.isVolatile() || (wait && wait->kind() != abi::Wait::Barrier && wait->kind() != abi::Wait::Poll);
  });
}

Value* createThreadCount(IRBuilderBase& builder, const LaneLayout& layout) {
  if (!layout.runTimeSize) return builder.getInt32(volume(layout.size));
  Value* count = createIndexRead(builder, Index::BlockSize, 0);
  for (const unsigned dimension : {1, 2})
    count = builder.CreateMul(count, createIndexRead(builder, Index::BlockSize, dimension));
  return count;
}

Value* createSlot(IRBuilderBase& builder, const LaneLayout& layout) {
  return createLinear(builder, layout, layout.padded);
}

Value* createIsThread(IRBuilderBase& builder, const LaneLayout& layout) {
  if (layout.runTimeSize)
    return builder.CreateICmpULT(createLane(builder, layout, 0), createThreadCount(builder, layout));
  SmallVector<Value*> tests;
  for (unsigned dimension = 0; dimension < kDimensions; ++dimension) {
    if (layout.size[dimension] == layout.padded[dimension]) continue;
    tests.push_back(
        builder.CreateICmpULT(createLane(builder, layout, dimension), builder.getInt32(layout.size[dimension])));
  }
  return tests.empty() ? builder.getTrue() : builder.CreateAnd(tests);
}

void assignLanes(SimdKernel& kernel) {
  const bool flattened = chooseLayout(kernel);
  const abi::Dim3& known = kernel.variant.facts.blockSize;
  for (CallInst* call : collect<CallInst>(kernel.function())) {
    if (isDeviceCall(*call)) passThreadIndices(*call, known);
  }
  for (CallInst* call : collect<CallInst>(kernel.function())) {
    const auto read = asIndexRead(call);
    IRBuilder<> builder(call);
    if (read && read->index == Index::Linear) {
      replaceAndErase(call, createLinear(builder, kernel.lanes, kernel.lanes.size));
    } else if (read && read->index == Index::Thread) {
      replaceAndErase(call, flattened ? createUnflattened(builder, kernel.lanes, known, read->dimension)
                                      : createLane(builder, kernel.lanes, read->dimension));
    }
  }
}

}  // namespace softwarp::compiler
