#include "runtime/cpu/scheduler.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <thread>

namespace softwarp::runtime::cpu {
namespace {

using Body = std::function<void(ItemRange, Supply&)>;

class Spread final : public Command, Work {
 public:
  Spread(uint64_t items, float pace, bool polls, Body body)
      : items_(items), pace_(pace), polls_(polls), body_(std::move(body)) {}

  bool run(Executor& executor) override {
    executor.scheduler.spread(executor, {*this, items_, pace_, false, polls_});
    return true;
  }

 private:
  void run(Executor& /*executor*/, Supply& supply) noexcept override {
    for (ItemRange range; !(range = supply.take()).empty();) body_(range, supply);
  }

  uint64_t items_;
  Pace pace_;
  bool polls_;
  Body body_;
};

// By number of cores. A lost wake-up shows as a test that never ends.
class SchedulerTest : public testing::TestWithParam<unsigned> {
 public:
  static Scheduler& scheduler() {
    static auto& schedulers = *new std::map<unsigned, Scheduler>();
    return schedulers.try_emplace(GetParam(), GetParam()).first->second;
  }

  static std::shared_ptr<CommandQueue> makeQueue() { return std::make_shared<CommandQueue>(scheduler(), false); }
  static void finish(CommandQueue& queue) { scheduler().await(queue, queue.submitted()); }

  static void addStep(CommandQueue& queue, std::function<void()> step, size_t extraBytes = 0) {
    queue.add<Spread>(extraBytes, 1, 1, false, [step = std::move(step)](ItemRange, Supply&) { step(); });
  }

  const std::shared_ptr<CommandQueue> queue = makeQueue();
};

TEST_P(SchedulerTest, RunsEachItemOnceWhateverThePaceWas) {
  for (const uint64_t items : {1, 2, 3, 7, 64, 1000, 20'001}) {
    for (const float pace : {0.0F, 0.01F, 30.0F, 1e6F}) {
      for (const bool polls : {false, true}) {
        std::vector<std::atomic<int>> runs(items);
        queue->add<Spread>(0, items, pace, polls, [&](ItemRange range, Supply&) {
          for (uint64_t item = range.begin; item < range.end; ++item) ++runs[item];
        });
        finish(*queue);
        ASSERT_EQ(std::count(runs.begin(), runs.end(), 1), static_cast<ptrdiff_t>(items)) << pace << ' ' << polls;
      }
    }
  }
}

TEST_P(SchedulerTest, CoversTheLargestGrid) {
  constexpr uint64_t kItems = uint64_t{INT32_MAX} * 65535 * 65535;
  std::atomic<uint64_t> total = 0;
  queue->add<Spread>(0, kItems, 1e-12F, false, [&](ItemRange range, Supply&) { total += range.end - range.begin; });
  finish(*queue);
  EXPECT_EQ(total, kItems);
}

TEST_P(SchedulerTest, GivesLongWorkExactlyOneThreadForEachCore) {
  std::mutex mutex;
  std::set<std::thread::id> threads;
  std::atomic<unsigned> arrived = 0;
  queue->add<Spread>(0, 4 * GetParam(), 1e9F, false, [&](ItemRange, Supply&) {
    {
      const std::lock_guard lock(mutex);
      threads.insert(std::this_thread::get_id());
      arrived = threads.size();
    }
    while (arrived < GetParam()) std::this_thread::yield();
  });
  finish(*queue);
  EXPECT_EQ(threads.size(), GetParam());
}

TEST_P(SchedulerTest, RunsWorkThatNobodyWaitsFor) {
  std::mt19937 random(1);
  std::atomic<int> done = 0;
  for (int step = 1; step <= 200; ++step) {
    addStep(*queue, [&] { ++done; });
    while (done != step) std::this_thread::yield();
    // Around the time at which workers go to sleep.
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 1000));
  }
  finish(*queue);
}

TEST_P(SchedulerTest, KeepsOrderWithinAndAcrossQueues) {
  const std::vector queues = {queue, makeQueue(), makeQueue()};
  std::mt19937 random(2);
  int turn = 0;
  QueuePoint last = {queue, 0};
  for (int step = 0; step < 5000; ++step) {
    CommandQueue& next = *queues[random() % queues.size()];
    next.addWait(last);
    addStep(next, [&turn, step] { EXPECT_EQ(turn++, step); }, random() % 20'000);
    last = {next.shared_from_this(), next.submitted()};
    if (random() % 50 == 0) finish(next);
  }
  finish(*last.queue);
  EXPECT_EQ(turn, 5000);
}

TEST_P(SchedulerTest, ServesManyHostThreads) {
  std::vector<std::jthread> hosts;
  for (int host = 0; host < 6; ++host) {
    hosts.emplace_back([own = makeQueue()] {
      std::atomic<uint64_t> total = 0;
      for (uint64_t step = 1; step <= 300; ++step) {
        own->add<Spread>(0, 100, 1e3F, false, [&](ItemRange range, Supply&) { total += range.end - range.begin; });
        if (step % 3 != 0) continue;
        finish(*own);
        EXPECT_EQ(total, 100 * step);
      }
    });
  }
}

TEST_P(SchedulerTest, PollingWorkDoesNotStarveOtherQueues) {
  constexpr int kQueues = 12;
  std::atomic<int> started = 0;
  std::vector<QueuePoint> ends;
  for (int index = 0; index < kQueues; ++index) {
    const auto own = makeQueue();
    own->add<Spread>(0, 16, 0, true, [&](ItemRange range, Supply& supply) {
      if (range.begin == 0) ++started;
      for (; started != kQueues; std::this_thread::yield()) supply.stalled();
    });
    ends.push_back({own, own->submitted()});
  }
  scheduler().await(ends);
  EXPECT_EQ(started, kQueues);
}

TEST_P(SchedulerTest, AWaitingHostLeavesOtherQueuesAlone) {
  const auto other = makeQueue();
  std::atomic<bool> released = false;
  other->add<Spread>(0, 64, 0, true, [&](ItemRange, Supply& supply) {
    for (; !released; std::this_thread::yield()) supply.stalled();
  });
  int steps = 0;
  for (int step = 0; step < 20; ++step) {
    addStep(*queue, [&] { ++steps; });
    finish(*queue);
  }
  released = true;
  finish(*other);
  EXPECT_EQ(steps, 20);
}

// The ordinary job takes every core, and its items are slow until the urgent one has ended.
TEST_P(SchedulerTest, UrgentWorkOvertakesARunningJob) {
  if (GetParam() == 1) GTEST_SKIP() << "one thread takes all the items at once";
  constexpr uint64_t kItems = 20'000;
  const auto urgent = std::make_shared<CommandQueue>(scheduler(), true);
  std::vector<std::atomic<int>> runs(2 * kItems);
  std::atomic<uint64_t> ordinaryItems = 0;
  std::atomic<bool> urgentEnded = false;
  queue->add<Spread>(0, kItems, 1e6F, false, [&](ItemRange range, Supply&) {
    for (uint64_t item = range.begin; item < range.end; ++item) ++runs[item];
    ordinaryItems += range.end - range.begin;
    if (!urgentEnded) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  });
  while (ordinaryItems == 0) std::this_thread::yield();
  urgent->add<Spread>(0, kItems, 1e6F, false, [&](ItemRange range, Supply&) {
    for (uint64_t item = range.begin; item < range.end; ++item) ++runs[kItems + item];
  });
  addStep(*urgent, [&] {
    EXPECT_LT(ordinaryItems, kItems / 2);
    urgentEnded = true;
  });
  finish(*queue);
  finish(*urgent);
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), 2 * kItems);
}

INSTANTIATE_TEST_SUITE_P(Cores, SchedulerTest, testing::Values(1, 2, 3, 8));

}  // namespace
}  // namespace softwarp::runtime::cpu
