#include "compiler/simd/analysis/accesses.h"
#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

Tile chooseTile(const SimdKernel& kernel, const Region& region) {
  const unsigned granule = needsWholeWarps(*region.body) ? abi::kWarpSize : kernel.lanes.partLanes;
  const Tile narrow = tilesOf(kernel.lanes, granule, granule).front();
  const ShapeAnalysis shapes(*region.body, &narrow);
  if (shapes.loops().empty()) return narrow;
  return tilesOf(kernel.lanes, granule, 4 * kernel.lanes.partLanes).back();
}

}  // namespace

void chooseTiles(SimdKernel& kernel) {
  SmallVector<std::string> widths;
  for (Region& region : kernel.regions) {
    region.tile = chooseTile(kernel, region);
    widths.push_back(std::to_string(region.tile.lanes()));
  }
  kernel.variant.info.widths = llvm::join(widths, ",");
}

}  // namespace softwarp::compiler
