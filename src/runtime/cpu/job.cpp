#include "runtime/cpu/job.h"

#include <algorithm>

#include "runtime/cpu/command_queue.h"
#include "runtime/support/threads.h"

namespace softwarp::runtime::cpu {
namespace {

// Less than this is not worth an atomic operation, or moving to another core's cache.
constexpr float kSmallestBiteTime = 2 * kMicrosecond;

// More than this would be out of reach of idle threads for too long.
constexpr float kLargestBiteTime = 200 * kMicrosecond;
constexpr uint32_t kLargestUntimedBite = 64;

constexpr uint64_t kMaxUnits = uint64_t{1} << 31;

// A leader that sleeps is woken late, which matters little after this long.
constexpr Nanoseconds kLeaderSpin = 2 * kMillisecond;

}  // namespace

void Job::open(const Workload& load, uint64_t first, float perItem, unsigned width, const Executor& leader,
               unsigned seat) {
  const uint64_t count = load.items - first;
  unit_ = std::max<uint64_t>(load.grain, divideUp(count, kMaxUnits));
  const uint64_t units = unit_ == 1 ? count : divideUp(count, unit_);
  const auto unitsIn = [&](float time) {
    return static_cast<uint32_t>(std::clamp<float>(time / (perItem * unit_), 1, kMaxUnits));
  };
  work_ = &load.work;
  items_ = {first, load.items};
  smallestBite_ = perItem != 0 ? unitsIn(kSmallestBiteTime) : 1;
  largestBite_ = perItem != 0 ? unitsIn(kLargestBiteTime) : kLargestUntimedBite;
  if (!load.isLikeLast) smallestBite_ = std::min<uint64_t>(smallestBite_, divideUp(units, 4 * width));
  ascending_ = load.polls;
  if (ascending_) nextUnit_.store(0, std::memory_order_relaxed);
  generation_ += kPhases;
  queue_.store(leader.queue, std::memory_order_relaxed);
  isUrgent_ = !load.polls && leader.queue != nullptr && leader.queue->isUrgent();
  width_.store(width, std::memory_order_relaxed);

  // A thread may sit down as soon as its seat opens, and then looks at every share.
  for (unsigned index = 0; index < width; ++index) {
    const Share share = {static_cast<uint32_t>(units * index / width),
                         static_cast<uint32_t>(units * (index + 1) / width)};
    seats_[index].share.store(share, std::memory_order_relaxed);
    seats_[index].soonRead[0] = work_;
    seats_[index].soonRead[1] = load.input;
  }
  // In a brief job, looking at every other share would take a helper longer than its own.
  const bool isBrief = smallestBite_ > 1 && units <= uint64_t{2} * smallestBite_ * width;
  for (unsigned index = 0; index < width; ++index)
    offer(index, index == seat ? kTaken : kOpen, index == seat || !isBrief);
}

void Job::offer(unsigned seat, uint32_t phase, bool steals) {
  seats_[seat].steals = steals;
  seats_[seat].state.store(generation_ + phase, std::memory_order_release);
}

void Job::widen(unsigned width) {
  const unsigned previous = this->width();
  if (width <= previous) return;
  for (unsigned index = previous; index < width; ++index) seats_[index].share.store({}, std::memory_order_relaxed);
  width_.store(width, std::memory_order_release);
  for (unsigned index = previous; index < width; ++index) offer(index, kOpen, true);
}

void Job::close() {
  for (unsigned index = 0; index < width(); ++index) dismiss(seats_[index]);
}

void Job::dismiss(Seat& seat) {
  uint32_t state = seat.state.load();
  if (state % kPhases == kOpen && seat.state.compare_exchange_strong(state, generation_ + kClosed)) return;
  if (state % kPhases == kClosed) return;
  for (Patience patience(kLeaderSpin); patience.pause();) {
    if (seat.state.load() % kPhases == kClosed) return;
  }
  if (!seat.state.compare_exchange_strong(state, generation_ + kAwaited)) return;
  while (seat.state.load() % kPhases == kAwaited) sleepWhile(seat.state, generation_ + kAwaited);
}

bool Job::sit(unsigned seat, const CommandQueue* only) {
  const uint32_t state = seats_[seat].state.load();
  return state % kPhases == kOpen && (only == nullptr || only == queue()) && sitDown(seat, state);
}

bool Job::sitIfUrgent(unsigned seat) {
  const uint32_t state = seats_[seat].state.load();
  return state % kPhases == kOpen && isUrgent() && sitDown(seat, state);
}

bool Job::sitDown(unsigned seat, uint32_t state) {
  // All these lines are in the leader's cache. Fetched one after another, they would outlast a brief job.
  __builtin_prefetch(&work_);
  for (const void* start : seats_[seat].soonRead) {
    __builtin_prefetch(start);
    __builtin_prefetch(static_cast<const char*>(start) + kCacheLine);
  }
  return seats_[seat].state.compare_exchange_strong(state, state - kOpen + kTaken);
}

void Job::leave(unsigned seat) {
  std::atomic<uint32_t>& state = seats_[seat].state;
  if (state.exchange(generation_ + kClosed) % kPhases == kAwaited) wakeSleeper(state);
}

ItemRange Job::take(unsigned seat) {
  if (ascending_) {
    const uint64_t begin = nextUnit_.fetch_add(smallestBite_, std::memory_order_relaxed);
    return itemsOf(begin, begin + smallestBite_);
  }
  std::atomic<Share>& mine = seats_[seat].share;
  do {
    for (Share share = mine.load(std::memory_order_relaxed); share.size() != 0;) {
      const uint32_t bite = std::min(share.size(), std::clamp(share.size() / 4, smallestBite_, largestBite_));
      if (mine.compare_exchange_weak(share, {share.begin + bite, share.end}, std::memory_order_relaxed)) {
        return itemsOf(share.begin, share.begin + bite);
      }
    }
  } while (seats_[seat].steals && steal(seat));
  return {};
}

bool Job::steal(unsigned thief) {
  const unsigned seats = width();
  for (unsigned step = 1; step < seats; ++step) {
    Seat& victim = seats_[thief + step < seats ? thief + step : thief + step - seats];
    for (Share share = victim.share.load(std::memory_order_relaxed); share.size() != 0;) {
      // One last quick bite is best left to an owner who is there.
      const bool isLastBite = share.size() <= smallestBite_;
      if (isLastBite && smallestBite_ > 1 && victim.state.load() % kPhases >= kTaken) break;
      const uint32_t middle = isLastBite ? share.begin : share.begin + (share.size() / 2);
      if (victim.share.compare_exchange_weak(share, {share.begin, middle}, std::memory_order_relaxed)) {
        seats_[thief].share.store({middle, share.end}, std::memory_order_relaxed);
        return true;
      }
    }
  }
  return false;
}

ItemRange Job::itemsOf(uint64_t beginUnit, uint64_t endUnit) const {
  const auto itemOf = [&](uint64_t unit) { return std::min(items_.begin + (unit * unit_), items_.end); };
  return {itemOf(beginUnit), itemOf(endUnit)};
}

}  // namespace softwarp::runtime::cpu
