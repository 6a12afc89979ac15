#include "runtime/cpu/rendezvous.h"

#include <gtest/gtest.h>

#include <vector>

namespace softwarp::runtime::cpu {
namespace {

using abi::Wait;

// Three warps, all of whose lanes have exited until a test says otherwise.
class RendezvousTest : public testing::Test {
 public:
  static constexpr uint32_t kLanes = 96;

  // Each lane's value is its number.
  void wait(uint32_t begin, uint32_t end, Wait kind, uint32_t region, uint32_t mask = 0, uint32_t operand = 0) {
    for (uint32_t lane = begin; lane < end; ++lane) {
      states[lane] = abi::laneState(kind, region);
      masks[lane] = mask;
      operands[lane] = operand;
      values[lane] = lane;
    }
  }

  uint32_t next() { return rendezvous.nextRegion(lanes, polled = false); }
  LaneMask ready(uint32_t warp) const { return lanesWaiting(lanes, warp, Wait::Ready); }

  std::vector<uint32_t> states = std::vector<uint32_t>(kLanes, abi::laneState(Wait::Exited, 0));
  std::vector<uint32_t> masks = std::vector<uint32_t>(kLanes);
  std::vector<uint32_t> operands = std::vector<uint32_t>(kLanes);
  std::vector<uint64_t> values = std::vector<uint64_t>(kLanes);
  abi::Lanes lanes = {kLanes, states.data(), masks.data(), operands.data(), values.data()};
  Rendezvous rendezvous;
  bool polled = false;
};

TEST_F(RendezvousTest, EndsWhenAllHaveExited) { EXPECT_EQ(next(), abi::kNoRegion); }

TEST_F(RendezvousTest, ExitedLanesCountAsArrived) {
  wait(0, 10, Wait::Barrier, 5);
  wait(70, 75, Wait::Barrier, 3);
  EXPECT_EQ(next(), 3U);
  EXPECT_EQ(ready(0), 0x3FFU);
}

TEST_F(RendezvousTest, ABarrierWaitsForLanesThatPoll) {
  wait(0, 95, Wait::Barrier, 1);
  wait(95, 96, Wait::Poll, 2);
  EXPECT_EQ(next(), 2U);
  EXPECT_TRUE(polled);
  EXPECT_EQ(ready(0), 0U);
}

TEST_F(RendezvousTest, CollectivesMeetByKindAndMaskFromAnySite) {
  wait(0, 8, Wait::Shuffle, 1, 0xFFFF, 12);
  wait(8, 16, Wait::Shuffle, 2, 0xFFFF, 20);
  wait(16, 32, Wait::ReduceAdd, 3, 0xFFFF0000);
  EXPECT_EQ(next(), 1U);
  EXPECT_EQ(ready(0), ~0U);
  EXPECT_EQ(values[0], 12U);
  EXPECT_EQ(values[8], 0U);
  EXPECT_EQ(values[31], (16U + 31U) * 8U);
}

TEST_F(RendezvousTest, ACollectiveWaitsForLanesThatPoll) {
  wait(0, 31, Wait::Ballot, 1, ~0U);
  wait(31, 32, Wait::Poll, 2);
  EXPECT_EQ(next(), 2U);
  wait(31, 32, Wait::Ballot, 1, ~0U);
  EXPECT_EQ(next(), 1U);
  EXPECT_EQ(values[5], ~1U);
}

TEST_F(RendezvousTest, AMaskThatNamesTooManyCompletesWithThoseWhoCame) {
  wait(0, 4, Wait::Ballot, 1, ~0U);
  wait(4, 96, Wait::Barrier, 2);
  EXPECT_EQ(next(), 1U);
  EXPECT_EQ(ready(0), 0xFU);
  EXPECT_EQ(ready(1), 0U);
  EXPECT_EQ(values[0], 0xEU);
}

TEST_F(RendezvousTest, ANamedBarrierCountsArrivalsThatHaveGoneOn) {
  wait(0, 32, Wait::NamedArrive, 1, 64, 3);
  wait(32, 96, Wait::Poll, 2);
  EXPECT_EQ(next(), 1U);
  wait(0, 32, Wait::Barrier, 4);
  wait(32, 64, Wait::NamedBarrier, 3, 64, 3);
  EXPECT_EQ(next(), 3U);
  EXPECT_FALSE(polled);
  EXPECT_EQ(ready(0), 0U);
  EXPECT_EQ(ready(1), ~0U);
}

TEST_F(RendezvousTest, BarrierZeroIsSyncthreadsAndCountsVotes) {
  wait(0, 40, Wait::NamedBarrier, 1);
  wait(64, 96, Wait::Barrier, 2);
  EXPECT_EQ(next(), 1U);
  EXPECT_EQ(ready(2), ~0U);
  EXPECT_EQ(values[39], 39U);
  EXPECT_EQ(values[0], 39U);
}

TEST_F(RendezvousTest, ABarrierForMoreThreadsThanAreLeftDoesNotHang) {
  wait(0, 32, Wait::NamedBarrier, 1, 96, 1);
  wait(32, 64, Wait::Barrier, 2);
  EXPECT_EQ(next(), 1U);
  EXPECT_EQ(ready(1), 0U);
}

}  // namespace
}  // namespace softwarp::runtime::cpu
