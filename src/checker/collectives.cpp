// The mistakes that show when a barrier or a warp collective completes.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "checker/block_order.h"
#include "checker/sites.h"

namespace softwarp::checker {
namespace {

using abi::kWarpSize;
using abi::Wait;

// `barrier.sync`, unlike __syncthreads, may be met from different places.
bool mustAlign(const Lane& lane) { return lane.wait == Wait::NamedBarrier || lane.operand != abi::kUnalignedBarrier; }

}  // namespace

void BlockOrder::checkBarrierSites() const {
  const Lane* first = nullptr;
  for (const Lane& lane : lanes_) {
    if (!isWholeBarrier(lane)) continue;
    if (first == nullptr) first = &lane;
    if (lane.site == first->site || !mustAlign(lane) || !mustAlign(*first)) continue;
    const Place* here = placeOf(*first->site);
    const Place* there = placeOf(*lane.site);
    report(Kind::BarrierDivergence, here, there, [&] {
      return Finding{
          "the threads of a block wait at different barriers",
          context(*first),
          {{there, fmt::format("{} waits here{}", grid_->describe(serial_, lane.index),
                               here == there ? ", but in another call of this function" : " instead")}},
          "Move __syncthreads() out of the branch, so that every thread that has not returned reaches the same one."};
    });
    return;
  }
}

void BlockOrder::reportShortBarrier(const Lane& lane) const {
  report(Kind::Deadlock, placeOf(*lane.site), [&] {
    return Finding{fmt::format("barrier {} waits for {} threads, but no more can come", lane.operand, lane.mask),
                   context(lane),
                   {},
                   "Give the barrier the number of threads that reach it, rounded up to whole warps."};
  });
}

void BlockOrder::checkMask(const Lane& lane, uint32_t group, uint32_t live) const {
  const std::span<Lane> lanes = lanesOf(lane.index / kWarpSize);
  constexpr const char* kCure =
      "Pass the mask of exactly the lanes that make this call, such as a __ballot_sync of the branch's condition.";
  if (const uint32_t unnamed = group & ~lane.mask) {
    const Lane& caller = lanes[std::countr_zero(unnamed)];
    report(Kind::WarpMask, placeOf(*caller.site), [&] {
      return Finding{fmt::format("lane {} calls a warp operation with the mask {:#010x}, which leaves it out",
                                 caller.index % kWarpSize, lane.mask),
                     context(caller),
                     {},
                     kCure};
    });
  } else if (const uint32_t missing = lane.mask & live & ~group) {
    const Lane& absent = lanes[std::countr_zero(missing)];
    report(Kind::WarpMask, placeOf(*lane.site), [&] {
      return Finding{
          fmt::format("the mask {:#010x} of a warp operation names the lanes {:#010x}, which never come to it",
                      lane.mask, missing),
          context(lane),
          {{absent.site != nullptr ? placeOf(*absent.site) : nullptr,
            fmt::format("lane {} waits here instead", absent.index % kWarpSize)}},
          kCure};
    });
  }
}

// Lanes often receive nonsense that they then leave unused, so the value is only tainted.
void BlockOrder::passTaints(const Lane& lane, uint32_t group, uint32_t live) const {
  const std::span<Lane> lanes = lanesOf(lane.index / kWarpSize);
  std::array<uint32_t, kWarpSize> given = {};
  uint32_t worst = 0;
  for (const Lane& member : lanes) {
    const uint32_t own = member.index % kWarpSize;
    if ((group >> own & 1) != 0) worst = std::max(worst, given[own] = member.taint);
  }
  for (Lane& member : lanes) {
    if ((group >> (member.index % kWarpSize) & 1) == 0) continue;
    const uint32_t source = member.operand % kWarpSize;
    if (lane.wait != Wait::Shuffle || (group >> source & 1) != 0) {
      member.taint = lane.wait == Wait::Shuffle ? given[source] : worst;
      if (member.taint != 0) member.source = {.taint = firstTaintIn(member.taint)};
      continue;
    }
    const uint8_t taint = taintFor(Kind::WarpMask, placeOf(*member.site), [&] {
      const char* why = source >= lanes.size()      ? "lies beyond the end of the block"
                        : (live >> source & 1) == 0 ? "has left the kernel"
                                                    : "takes no part";
      return Finding{
          fmt::format("a shuffle with the mask {:#010x} reads lane {}, which {}, and the value is used", lane.mask,
                      source, why),
          context(member),
          {},
          "Let every lane take part, with a neutral value such as 0, or ignore what comes from a missing lane."};
    });
    member.taint = taint * 0x01010101U;
    member.source = {.taint = taint};
  }
}

}  // namespace softwarp::checker
