// What orders the threads of a running block: barriers, warp collectives, and fences with flags. It also finds the
// barriers and collectives that are misused.
#pragma once

#include <array>
#include <span>

#include "checker/grids.h"
#include "checker/taint.h"

namespace softwarp::checker {

class BlockCheck;

struct Lane : abi::CheckedThread {
  BlockCheck* block = nullptr;
  uint32_t index = 0;
  uint32_t badAccesses = 0;
  TaintSource source = {};  // of the last tainted value that it has received

  abi::Wait wait = abi::Wait::Ready;  // until the wait has been seen to complete
  uint32_t mask = 0;
  uint32_t operand = 0;

  Fence withinBlock = {};
  Fence beyondBlock = {};
  Knowledge knowledge = {};
  std::array<uint32_t, abi::kWarpSize> partnerTimes = {};  // see Warp::hasParted
};

class BlockOrder {
 public:
  // `states` is the engine's, by thread.
  void begin(GridRecord& grid, Serial serial, std::span<Lane> lanes, const uint32_t* states);

  GridRecord& grid() const { return *grid_; }
  Serial serial() const { return serial_; }
  uint32_t time() const { return time_; }
  std::string context(const Lane& lane) const;

  // Whether an access happened before all that the lane does from now on.
  bool precedes(const Access& access, const Lane& lane) {
    if (access.block == serial_) {
      if (access.time < barrierTime_ || access.thread == lane.index) return true;
    } else if (access.block < orderedBelow_) {
      return true;
    }
    return (access.block != serial_ || isIntricate_) && precedesIndirectly(access, lane);
  }

  // Whether it did for all threads of the block.
  bool isSettled(const Access& access) const { return access.block != serial_ || access.time < barrierTime_; }

  void arrive(Lane& lane, abi::Wait kind, uint32_t mask, uint32_t operand) {
    lane.wait = kind;
    if (kind == abi::Wait::Barrier) [[likely]] {
      lane.operand = operand;
    } else {
      arriveElsewhere(lane, mask, operand);
    }
  }

  // `wasForced` says that the engine has opened a barrier for which too few threads came.
  void resume(Lane& lane, bool wasForced) {
    if (lane.wait != abi::Wait::Ready) complete(lane, wasForced);
  }

  void fence(Lane& lane, bool reachesOtherBlocks);

  // For an atomic or volatile write to a flag, and after such a read.
  void publish(const Lane& lane, const void* flag, bool isShared);
  void learn(Lane& lane, const void* flag, bool isShared);

 private:
  // The fences of a group since it last met, which count for all its threads when it next does.
  struct Fenced {
    bool withinBlock = false;
    bool beyondBlock = false;
  };

  struct Warp {
    uint32_t time = 0;       // when all its lanes last met
    bool hasParted = false;  // some have met without the others; Lane::partnerTimes says when each last met each
    Fenced fenced;
  };

  bool precedesIndirectly(const Access& access, const Lane& lane);
  void arriveElsewhere(Lane& lane, uint32_t mask, uint32_t operand);
  void complete(Lane& lane, bool wasForced);
  void completeBarrier();
  void completeCollective(const Lane& lane);
  void shareKnowledge(uint32_t warp, uint32_t group);
  void joinLanes(uint32_t warp, uint32_t group, uint32_t live);
  static bool isWholeBarrier(const Lane& lane) {
    return lane.wait == abi::Wait::Barrier || (lane.wait == abi::Wait::NamedBarrier && lane.mask == 0);
  }
  std::span<Lane> lanesOf(uint32_t warp) const;
  uint32_t nextStamp();
  uint32_t tick();

  // collectives.cpp
  void checkBarrierSites() const;
  void checkMask(const Lane& lane, uint32_t group, uint32_t live) const;
  void passTaints(const Lane& lane, uint32_t group, uint32_t live) const;
  void reportShortBarrier(const Lane& lane) const;

  GridRecord* grid_ = nullptr;
  Serial serial_ = 0;
  Serial orderedBelow_ = 0;
  std::span<Lane> lanes_;
  const uint32_t* states_ = nullptr;

  uint32_t time_ = 0;
  uint32_t barrierTime_ = 0;
  uint32_t stamp_ = 0;
  bool isIntricate_ = false;  // more than barriers has ordered this block's threads
  bool lanesKnow_ = false;    // some Lane::knowledge may not be empty
  Fenced fenced_;
  std::array<Warp, abi::kMaxBlockThreads / abi::kWarpSize> warps_ = {};
  std::array<char, 16> namedBarriers_ = {};  // their addresses serve as flags

  Knowledge knowledge_;  // of all threads
  Flags sharedFlags_;
  Publications publications_;
  std::shared_ptr<GridRecord> otherGrid_;  // the last one looked up
};

}  // namespace softwarp::checker
