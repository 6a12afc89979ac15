// Warp collectives among the active lanes of each warp of the chunk; see rewriteInPlace for the forms that get here.

#include "compiler/simd/reduction.h"
#include "compiler/simd/widen/operations.h"
#include "compiler/simd/widen/route.h"
#include "compiler/simd/widen/tables.h"

namespace softwarp::compiler {
namespace {

using abi::Wait;

Value* pickLanes(Chunk& chunk, ArrayRef<Value*> warp, Value* picks) {
  IRBuilder<>& builder = chunk.builder;
  if (warp.size() <= kMostTableVectors) return permute(chunk, warp, picks);
  Value* pointers = builder.CreateGEP(builder.getInt32Ty(), chunk.spill(warp),
                                      builder.CreateAnd(builder.CreateFreeze(picks), abi::kWarpSize - 1));
  return builder.CreateMaskedGather(picks->getType(), pointers, Align(sizeof(uint32_t)));
}

Values shuffle(Chunk& chunk, WaitCall collective, unsigned warpParts) {
  IRBuilder<>& builder = chunk.builder;
  const unsigned width = chunk.tile.partLanes;
  // A lane that does not take part is read as 0.
  Values offered = chunk.vectors(collective.value());
  for (const auto& [part, mask] : zip(offered, chunk.mask)) {
    if (!chunk.allActive()) part = builder.CreateSelect(mask, part, Constant::getNullValue(part->getType()));
  }
  const auto warpOf = [&](unsigned part) { return ArrayRef(offered).slice(part / warpParts * warpParts, warpParts); };
  const Shape& source = chunk.shapeOf(collective.operand());
  Values result;
  for (unsigned part = 0; part < chunk.tile.parts(); part += source.isUniform() ? warpParts : 1) {
    if (source.isConstant() && source.isUniform()) {
      const unsigned lane = source.offset(0) % abi::kWarpSize;
      result.push_back(builder.CreateExtractElement(warpOf(part)[lane / width], lane % width));
    } else if (source.isUniform()) {
      Value* lane = builder.CreateAnd(chunk.lane(collective.operand(), 0), abi::kWarpSize - 1);
      result.push_back(builder.CreateLoad(builder.getInt32Ty(),
                                          builder.CreateGEP(builder.getInt32Ty(), chunk.spill(warpOf(part)), lane)));
    } else if (source.isConstant()) {
      const Picks picks = map_to_vector<16>(seq(width), [&](unsigned lane) -> int {
        return source.offset((part * width) + lane) & (abi::kWarpSize - 1);
      });
      result.push_back(route(builder, warpOf(part), picks).front());
    } else {
      result.push_back(pickLanes(chunk, warpOf(part), chunk.vectors(collective.operand())[part]));
    }
  }
  return result;
}

}  // namespace

Values widenCollective(Chunk& chunk, WaitCall collective) {
  IRBuilder<>& builder = chunk.builder;
  const Wait kind = collective.kind();
  const unsigned warpParts = abi::kWarpSize / chunk.tile.partLanes;
  if (kind == Wait::SyncWarp) return {};
  if (kind == Wait::Shuffle) return shuffle(chunk, collective, warpParts);

  Values lanes = chunk.mask;
  const Values values = chunk.vectors(collective.value());
  if (kind == Wait::Ballot)
    lanes = chunk.intersect(lanes, map_to_vector(values, [&](Value* part) { return builder.CreateIsNotNull(part); }));
  Values byWarp;
  for (unsigned part = 0; part < chunk.tile.parts(); part += warpParts) {
    const auto warp = ArrayRef(lanes).slice(part, warpParts);
    byWarp.push_back(kind == Wait::Ballot || kind == Wait::ActiveMask
                         ? chunk.bitsOf(warp)
                         : reduceActive(builder, reductionOf(kind), ArrayRef(values).slice(part, warpParts), warp));
  }
  return byWarp;
}

}  // namespace softwarp::compiler
