// When the threads of a block that wait may go on, and with what results. Both engines use these rules.
#pragma once

#include <array>
#include <cstdint>

#include "abi/execution.h"

namespace softwarp::runtime::cpu {

using LaneMask = uint32_t;

constexpr abi::Wait waitOf(uint32_t state) { return static_cast<abi::Wait>(state >> abi::kWaitShift); }
constexpr uint32_t regionOf(uint32_t state) { return state & abi::kNoRegion; }

// The lanes of a warp whose wait lies in [first, last].
LaneMask lanesWaiting(const abi::Lanes& lanes, uint32_t warp, abi::Wait first, abi::Wait last);
inline LaneMask lanesWaiting(const abi::Lanes& lanes, uint32_t warp, abi::Wait wait) {
  return lanesWaiting(lanes, warp, wait, wait);
}

// Of the `candidates` in a warp, those in the lowest region.
LaneMask lanesInLowestRegion(const abi::Lanes& lanes, uint32_t warp, LaneMask candidates);

void release(abi::Lanes& lanes, uint32_t warp, LaneMask mask);

// Completes the collectives of a warp that all their lanes have reached, and returns those lanes.
LaneMask completeCollectives(abi::Lanes& lanes, uint32_t warp);

// The barriers of one block.
class Rendezvous {
 public:
  static constexpr uint32_t kBarriers = 16;

  enum class Progress : uint8_t {
    Released,
    Polling,  // only lanes that poll were released, so other blocks should get a turn first
    Finished,
  };

  // For a block in which no lane is ready and no collective is complete: makes some lanes ready.
  Progress advance(abi::Lanes& lanes);

  // What Services::nextRegion returns; `polled` tells of Progress::Polling.
  uint32_t nextRegion(abi::Lanes& lanes, bool& polled);

  // Whether a barrier has been opened because no more threads could come to it.
  bool hasForcedBarrier() const { return hasForcedBarrier_; }

 private:
  // As in hardware, a barrier counts whole warps.
  struct Barrier {
    uint32_t arrivals = 0;
    uint32_t waitingWarps = 0;
    uint32_t votes = 0;
  };

  bool passBarriers(abi::Lanes& lanes);
  bool arrive(abi::Lanes& lanes, uint32_t warp, LaneMask group);
  void open(abi::Lanes& lanes, uint32_t number);
  bool breakDeadlock(abi::Lanes& lanes);

  std::array<Barrier, kBarriers> barriers_ = {};
  uint32_t countedWarps_ = 0;
  bool hasForcedBarrier_ = false;
};

}  // namespace softwarp::runtime::cpu
