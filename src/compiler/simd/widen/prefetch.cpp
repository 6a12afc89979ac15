#include "compiler/simd/widen/operations.h"
#include "compiler/simd/widen/pointers.h"

namespace softwarp::compiler {

// One for each cache line, and none if the lanes are all over memory.
void widenPrefetch(Chunk& chunk, Instruction& prefetch, const Address& address) {
  if (address.isVarying()) return;
  const Shape& lanes = address.lanes;
  SmallMapVector<std::pair<unsigned, int64_t>, unsigned, 16> lines;
  for (unsigned lane = 0; lane < chunk.tile.lanes(); ++lane) {
    lines.try_emplace({lanes.group(lane), (lanes.offset(lane) - lanes.lowestOffset()) / kCacheLineBytes}, lane);
  }
  if (lines.size() > 1 && lines.size() * 4 > chunk.tile.lanes()) return;
  Pointers pointers(chunk, address);
  for (const unsigned lane : make_second_range(lines)) {
    createCopy(chunk.builder, prefetch,
               chunk.addOffset(pointers.ofGroup(lanes.group(lane), lane / chunk.tile.partLanes), lanes.offset(lane)));
  }
}

}  // namespace softwarp::compiler
