// Work that several threads share, with no lock and no counter that all of them touch.
//
// A job has a seat for each thread that is invited, and each seat a contiguous share of the items. A worker has the
// same seat in every job, so from launch to launch it finds its data in its own cache. It eats its share from the
// front; with none left it takes half of another's from the back. The thread that opened the job leads it: that one
// takes over the shares of the seats that stay empty, and waits for those who came.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "runtime/cpu/work.h"

namespace softwarp::runtime::cpu {

class Job {
 public:
  explicit Job(unsigned seats) : seats_(seats) {}

  // The leader's part, for the items from `first` on. `perItem` is their expected time, or 0.
  void open(const Workload& load, uint64_t first, float perItem, unsigned width, const Executor& leader, unsigned seat);
  void widen(unsigned width);
  void close();

  bool isOpen(unsigned seat) const { return seats_[seat].state.load() % kPhases == kOpen; }

  // Takes the seat if it is open and, unless `only` is null, the job is one of that queue's.
  bool sit(unsigned seat, const CommandQueue* only);
  bool sitIfUrgent(unsigned seat);
  void leave(unsigned seat);

  ItemRange take(unsigned seat);

  // Others should make way for it. One that polls never is, since it may be waiting for them.
  bool isUrgent() const { return isUrgent_; }

  // Its threads can leave it for a while, between two items.
  bool canYield() const { return !ascending_ && !isUrgent_; }

  Work& work() const { return *work_; }
  unsigned width() const { return width_.load(std::memory_order_acquire); }
  const CommandQueue* queue() const { return queue_.load(std::memory_order_relaxed); }

 private:
  // A seat's state is its phase plus a multiple of kPhases that counts the jobs, so that a thread which has looked at
  // one job cannot sit down in the next.
  static constexpr uint32_t kClosed = 0, kOpen = 1, kTaken = 2, kAwaited = 3, kPhases = 4;

  // In units, so that both ends fit one atomic word.
  struct alignas(8) Share {
    uint32_t begin = 0;
    uint32_t end = 0;

    uint32_t size() const { return end - begin; }
  };

  struct alignas(2 * kCacheLine) Seat {
    std::atomic<uint32_t> state = kClosed;
    bool steals = true;
    std::atomic<Share> share;
    std::array<Relaxed<const void*>, 2> soonRead;
  };

  void offer(unsigned seat, uint32_t phase, bool steals);
  bool sitDown(unsigned seat, uint32_t state);
  void dismiss(Seat& seat);
  bool steal(unsigned thief);
  ItemRange itemsOf(uint64_t beginUnit, uint64_t endUnit) const;

  alignas(kCacheLine) std::vector<Seat> seats_;
  alignas(kCacheLine) Work* work_ = nullptr;
  std::atomic<const CommandQueue*> queue_ = nullptr;
  std::atomic<unsigned> width_ = 0;
  Relaxed<bool> isUrgent_;
  uint32_t generation_ = 0;
  ItemRange items_;
  uint64_t unit_ = 1;
  uint32_t smallestBite_ = 1;
  uint32_t largestBite_ = 1;
  bool ascending_ = false;

  // Items that poll are handed out in order instead, because look-back scans wait for earlier blocks.
  alignas(kCacheLine) std::atomic<uint64_t> nextUnit_ = 0;
};

}  // namespace softwarp::runtime::cpu
