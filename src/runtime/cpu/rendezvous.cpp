#include "runtime/cpu/rendezvous.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace softwarp::runtime::cpu {
namespace {

using abi::kWarpSize;
using abi::Wait;

constexpr LaneMask bit(uint32_t index) { return LaneMask{1} << index; }

template <class Visit>
void forEachBit(uint32_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<uint32_t>(std::countr_zero(mask)));
}

template <class Test>
LaneMask lanesWhere(Test test) {
  LaneMask mask = 0;
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) mask |= test(lane) ? bit(lane) : 0;
  return mask;
}

uint32_t warpCount(const abi::Lanes& lanes) { return lanes.count / kWarpSize; }

uint32_t firstLane(uint32_t warp, LaneMask mask) { return (warp * kWarpSize) + std::countr_zero(mask); }

LaneMask liveLanes(const abi::Lanes& lanes, uint32_t warp) { return ~lanesWaiting(lanes, warp, Wait::Exited); }

LaneMask lanesInCollectives(const abi::Lanes& lanes, uint32_t warp) {
  return lanesWaiting(lanes, warp, Wait::SyncWarp, Wait::ReduceXor);
}

// The lanes that wait in a collective of the same kind and mask as the first of `some`.
LaneMask partnersOf(const abi::Lanes& lanes, uint32_t warp, LaneMask some) {
  const uint32_t first = firstLane(warp, some);
  const uint32_t* masks = lanes.mask + (warp * kWarpSize);
  return lanesWaiting(lanes, warp, waitOf(lanes.state[first])) &
         lanesWhere([&, mask = lanes.mask[first]](uint32_t lane) { return masks[lane] == mask; });
}

uint32_t combine(Wait kind, uint32_t a, uint32_t b) {
  switch (kind) {
    case Wait::ReduceAdd:
      return a + b;
    case Wait::ReduceMinSigned:
      return std::min<int32_t>(a, b);
    case Wait::ReduceMaxSigned:
      return std::max<int32_t>(a, b);
    case Wait::ReduceMinUnsigned:
      return std::min(a, b);
    case Wait::ReduceMaxUnsigned:
      return std::max(a, b);
    case Wait::ReduceAnd:
      return a & b;
    case Wait::ReduceOr:
      return a | b;
    default:
      return a ^ b;
  }
}

void complete(abi::Lanes& lanes, uint32_t warp, LaneMask group) {
  const Wait kind = waitOf(lanes.state[firstLane(warp, group)]);
  release(lanes, warp, group);
  if (kind == Wait::SyncWarp) return;

  uint64_t* results = lanes.value + (warp * kWarpSize);
  std::array<uint64_t, kWarpSize> values;
  std::copy_n(results, kWarpSize, values.begin());
  const auto giveAll = [&](uint64_t result) { forEachBit(group, [&](uint32_t lane) { results[lane] = result; }); };
  if (kind == Wait::Shuffle) {
    forEachBit(group, [&](uint32_t lane) {
      const uint32_t source = lanes.operand[(warp * kWarpSize) + lane];
      results[lane] = source < kWarpSize && (group & bit(source)) != 0 ? values[source] : 0;
    });
  } else if (kind == Wait::Ballot) {
    giveAll(group & lanesWhere([&](uint32_t lane) { return values[lane] != 0; }));
  } else if (kind == Wait::MatchAny) {
    forEachBit(group, [&](uint32_t lane) {
      results[lane] = group & lanesWhere([&](uint32_t other) { return values[other] == values[lane]; });
    });
  } else {
    uint32_t total = values[std::countr_zero(group)];
    forEachBit(group & (group - 1), [&](uint32_t lane) { total = combine(kind, total, values[lane]); });
    giveAll(total);
  }
}

bool releaseAll(abi::Lanes& lanes, Wait wait) {
  uint32_t released = 0;
  for (uint32_t& state : std::span(lanes.state, lanes.count)) {
    released |= waitOf(state) == wait;
    state = waitOf(state) == wait ? regionOf(state) : state;
  }
  return released != 0;
}

// The kind of wait with the highest number in the block.
Wait highestWait(const abi::Lanes& lanes) {
  int32_t highest = 0;
  for (const uint32_t state : std::span(lanes.state, lanes.count)) highest = std::max<int32_t>(highest, state);
  return waitOf(highest);
}

// Ready is the wait numbered 0, so the lowest state is the lowest region with a ready lane, if there is one.
uint32_t lowestReadyRegion(const abi::Lanes& lanes) {
  int32_t lowest = abi::kNoRegion;
  for (const uint32_t state : std::span(lanes.state, lanes.count)) lowest = std::min<int32_t>(lowest, state);
  return lowest;
}

// __syncthreads is barrier 0 for all threads, and has no operands.
uint32_t barrierOf(const abi::Lanes& lanes, uint32_t lane) {
  return waitOf(lanes.state[lane]) == Wait::Barrier ? 0 : lanes.operand[lane] % Rendezvous::kBarriers;
}

LaneMask lanesAtBarriers(const abi::Lanes& lanes, uint32_t warp) {
  return lanesWaiting(lanes, warp, Wait::Barrier, Wait::NamedArrive);
}

LaneMask lanesAtBarrier(const abi::Lanes& lanes, uint32_t warp, uint32_t number) {
  LaneMask mask = 0;
  forEachBit(lanesAtBarriers(lanes, warp), [&](uint32_t lane) {
    if (barrierOf(lanes, (warp * kWarpSize) + lane) == number) mask |= bit(lane);
  });
  return mask;
}

}  // namespace

LaneMask lanesWaiting(const abi::Lanes& lanes, uint32_t warp, Wait first, Wait last) {
  const uint32_t* states = lanes.state + (warp * kWarpSize);
  const uint32_t lowest = abi::laneState(first, 0);
  const uint32_t span = abi::laneState(last, abi::kNoRegion) - lowest;
  return lanesWhere([&](uint32_t lane) { return states[lane] - lowest <= span; });
}

LaneMask lanesInLowestRegion(const abi::Lanes& lanes, uint32_t warp, LaneMask candidates) {
  const uint32_t* states = lanes.state + (warp * kWarpSize);
  uint32_t lowest = abi::kNoRegion;
  forEachBit(candidates, [&](uint32_t lane) { lowest = std::min(lowest, regionOf(states[lane])); });
  return candidates & lanesWhere([&](uint32_t lane) { return regionOf(states[lane]) == lowest; });
}

void release(abi::Lanes& lanes, uint32_t warp, LaneMask mask) {
  uint32_t* states = lanes.state + (warp * kWarpSize);
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) states[lane] &= (mask & bit(lane)) != 0 ? abi::kNoRegion : ~0U;
}

LaneMask completeCollectives(abi::Lanes& lanes, uint32_t warp) {
  LaneMask waiting = lanesInCollectives(lanes, warp);
  if (waiting == 0) return 0;
  const LaneMask live = liveLanes(lanes, warp);
  LaneMask released = 0;
  while (waiting != 0) {
    const LaneMask group = partnersOf(lanes, warp, waiting);
    if ((lanes.mask[firstLane(warp, group)] & live & ~group) == 0) {
      complete(lanes, warp, group);
      released |= group;
    }
    waiting &= ~group;
  }
  return released;
}

Rendezvous::Progress Rendezvous::advance(abi::Lanes& lanes) {
  if (highestWait(lanes) <= Wait::Barrier && countedWarps_ == 0) {
    return releaseAll(lanes, Wait::Barrier) ? Progress::Released : Progress::Finished;
  }
  if (passBarriers(lanes)) return Progress::Released;
  if (releaseAll(lanes, Wait::Poll)) return Progress::Polling;
  while (breakDeadlock(lanes)) {
    if (lowestReadyRegion(lanes) != abi::kNoRegion) return Progress::Released;
  }
  return Progress::Finished;
}

uint32_t Rendezvous::nextRegion(abi::Lanes& lanes, bool& polled) {
  if (const uint32_t region = lowestReadyRegion(lanes); region != abi::kNoRegion) return region;
  LaneMask released = 0;
  if (highestWait(lanes) >= Wait::SyncWarp) {
    for (uint32_t warp = 0; warp < warpCount(lanes); ++warp) released |= completeCollectives(lanes, warp);
  }
  if (released == 0) polled = advance(lanes) == Progress::Polling;
  return lowestReadyRegion(lanes);
}

bool Rendezvous::passBarriers(abi::Lanes& lanes) {
  bool released = false;
  uint32_t liveWarps = 0;
  for (uint32_t warp = 0; warp < warpCount(lanes); ++warp) {
    const LaneMask live = liveLanes(lanes, warp);
    if (live == 0) continue;
    liveWarps |= bit(warp);
    if ((countedWarps_ & bit(warp)) != 0 || lanesAtBarriers(lanes, warp) != live) continue;
    const uint32_t number = barrierOf(lanes, firstLane(warp, live));
    if (lanesAtBarrier(lanes, warp, number) == live) released |= arrive(lanes, warp, live);
  }
  for (uint32_t number = 0; number < kBarriers; ++number) {
    if (liveWarps != 0 && barriers_[number].waitingWarps == liveWarps) {
      open(lanes, number);
      released = true;
    }
  }
  return released;
}

// True if that releases any lanes.
bool Rendezvous::arrive(abi::Lanes& lanes, uint32_t warp, LaneMask group) {
  const uint32_t first = firstLane(warp, group);
  const Wait kind = waitOf(lanes.state[first]);
  const uint32_t number = barrierOf(lanes, first);
  const uint32_t expected = kind == Wait::Barrier ? 0 : lanes.mask[first];
  Barrier& barrier = barriers_[number];
  barrier.arrivals += kWarpSize;
  forEachBit(group & lanesWaiting(lanes, warp, Wait::NamedBarrier),
             [&](uint32_t lane) { barrier.votes += lanes.value[(warp * kWarpSize) + lane] != 0; });
  if (kind == Wait::NamedArrive) {
    release(lanes, warp, group);
  } else {
    barrier.waitingWarps |= bit(warp);
    countedWarps_ |= bit(warp);
  }
  const bool isFull = expected != 0 && barrier.arrivals >= expected;
  if (isFull) open(lanes, number);
  return isFull || kind == Wait::NamedArrive;
}

void Rendezvous::open(abi::Lanes& lanes, uint32_t number) {
  const Barrier barrier = std::exchange(barriers_[number], {});
  countedWarps_ &= ~barrier.waitingWarps;
  forEachBit(barrier.waitingWarps, [&](uint32_t warp) {
    const LaneMask group = lanesAtBarrier(lanes, warp, number);
    forEachBit(group & lanesWaiting(lanes, warp, Wait::NamedBarrier),
               [&](uint32_t lane) { lanes.value[(warp * kWarpSize) + lane] = barrier.votes; });
    release(lanes, warp, group);
  });
}

// Takes one step out of a state in which every lane waits for one that will not come. False if all have exited.
bool Rendezvous::breakDeadlock(abi::Lanes& lanes) {
  bool completed = false;
  for (uint32_t warp = 0; warp < warpCount(lanes); ++warp) {
    if (const LaneMask waiting = lanesInCollectives(lanes, warp)) {
      complete(lanes, warp, partnersOf(lanes, warp, lanesInLowestRegion(lanes, warp, waiting)));
      completed = true;
    }
  }
  if (completed) return true;
  // A warp whose lanes are at different barriers arrives at the highest first, so __syncthreads goes last.
  for (uint32_t number = kBarriers; number-- > 0;) {
    for (uint32_t warp = 0; warp < warpCount(lanes); ++warp) {
      const LaneMask group = lanesAtBarrier(lanes, warp, number);
      if (group == 0 || (countedWarps_ & bit(warp)) != 0) continue;
      arrive(lanes, warp, group);
      return true;
    }
  }
  for (uint32_t number = kBarriers; number-- > 0;) {
    if (barriers_[number].waitingWarps == 0) continue;
    hasForcedBarrier_ = true;
    open(lanes, number);
    return true;
  }
  return false;
}

}  // namespace softwarp::runtime::cpu
