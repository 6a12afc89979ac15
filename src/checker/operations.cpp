#include "checker/operations.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <span>

namespace softwarp::checker {
namespace {

// The operations of a timeline that are not retired.
struct Pending {
  static constexpr size_t kFew = 1024;

  std::deque<std::shared_ptr<Operation>> operations;
  std::shared_ptr<Operation> lastKernel;
  uint64_t last = 0;
  size_t limit = kFew;

  // A program may launch for ever and never wait. Nobody will ask about an operation that only this list remembers.
  void add(const std::shared_ptr<Operation>& operation) {
    if (operations.size() >= limit) {
      std::erase_if(operations, [](const std::shared_ptr<Operation>& kept) { return kept.use_count() == 1; });
      limit = kFew + (2 * operations.size());
    }
    operations.push_back(operation);
    last = operation->number;
  }
};

bool latestFirst(Stamp a, Stamp b) { return a.timeline != b.timeline ? a.timeline < b.timeline : a.number > b.number; }

struct Order {
  std::mutex mutex;
  std::vector<uint64_t> retiredUpTo = {0};  // by timeline
  std::map<uint32_t, Pending> pending;

  bool isRetired(Stamp stamp) const { return stamp.number <= retiredUpTo[stamp.timeline]; }

  bool isRetired(const Moment& moment) const {
    if (!moment || moment->isRetired) return true;
    return moment->isRetired = std::ranges::all_of(moment->stamps, [&](Stamp stamp) { return isRetired(stamp); });
  }

  void retire(Stamp stamp) {
    if (isRetired(stamp)) return;
    retiredUpTo[stamp.timeline] = stamp.number;
    Pending& list = pending.at(stamp.timeline);
    for (; !list.operations.empty() && list.operations.front()->number <= stamp.number; list.operations.pop_front()) {
      list.operations.front()->isRetired = true;
    }
    if (list.last == stamp.number) pending.erase(stamp.timeline);
  }

  Moment merge(std::span<const Stamp> first, std::span<const Stamp> second) const {
    const auto clock = std::make_shared<Clock>();
    std::vector<Stamp>& stamps = clock->stamps;
    stamps.resize(first.size() + second.size());
    std::ranges::merge(first, second, stamps.begin(), latestFirst);
    stamps.erase(std::ranges::unique(stamps, {}, &Stamp::timeline).begin(), stamps.end());
    std::erase_if(stamps, [&](Stamp stamp) { return isRetired(stamp); });
    return clock;
  }
};

Order& order() {
  static Order& instance = *new Order();
  return instance;
}

std::span<const Stamp> stampsOf(const Moment& moment) { return moment ? moment->stamps : std::span<const Stamp>(); }

std::atomic<unsigned> waitingThreads = 0;

}  // namespace

bool Clock::covers(Stamp stamp) const {
  const auto found = std::ranges::lower_bound(stamps, stamp.timeline, {}, &Stamp::timeline);
  return found != stamps.end() && found->timeline == stamp.timeline && found->number >= stamp.number;
}

Timeline::Timeline() {
  const std::lock_guard lock(order().mutex);
  last_ = {static_cast<uint32_t>(order().retiredUpTo.size()), 0};
  order().retiredUpTo.push_back(0);
}

std::shared_ptr<Operation> Timeline::add(std::string name, const Place* place, bool isKernel) {
  const std::lock_guard lock(order().mutex);
  if (order().isRetired(known_)) known_ = nullptr;
  now_.reset();
  auto operation = std::make_shared<Operation>(std::move(name), place, last_.timeline, ++last_.number, known_);
  Pending& pending = order().pending[last_.timeline];
  pending.add(operation);
  if (isKernel) pending.lastKernel = operation;
  return operation;
}

Moment Timeline::now() {
  const std::lock_guard lock(order().mutex);
  if (order().isRetired(last_)) return known_;
  Moment moment = now_.lock();
  if (!moment) now_ = moment = order().merge(stampsOf(known_), {&last_, 1});
  return moment;
}

// Thousands of streams may each follow one that has followed them all, so they share its clock.
void Timeline::follow(const Moment& moment) {
  const std::lock_guard lock(order().mutex);
  if (moment == known_ || order().isRetired(moment)) return;
  const Moment merged = order().merge(stampsOf(known_), moment->stamps);
  known_ = std::ranges::includes(moment->stamps, merged->stamps, latestFirst) ? moment : merged;
  now_.reset();
}

bool Timeline::isRetired() const {
  const std::lock_guard lock(order().mutex);
  return order().isRetired(last_) && order().isRetired(known_);
}

bool Timeline::followsAll() const {
  const std::lock_guard lock(order().mutex);
  return std::ranges::all_of(order().pending, [&](const auto& entry) {
    return entry.first == last_.timeline || (known_ && known_->covers({entry.first, entry.second.last}));
  });
}

bool retire(const Moment& moment) {
  const std::lock_guard lock(order().mutex);
  if (order().isRetired(moment)) return false;
  for (const Stamp stamp : moment->stamps) order().retire(stamp);
  return true;
}

bool isRetired(const Moment& moment) {
  const std::lock_guard lock(order().mutex);
  return order().isRetired(moment);
}

bool areAllRetired() {
  const std::lock_guard lock(order().mutex);
  return order().pending.empty();
}

std::vector<std::shared_ptr<Operation>> unawaitedKernels() {
  const std::lock_guard lock(order().mutex);
  std::vector<std::shared_ptr<Operation>> kernels;
  for (const auto& [timeline, pending] : order().pending) {
    if (pending.lastKernel && !pending.lastKernel->isRetired) kernels.push_back(pending.lastKernel);
  }
  return kernels;
}

HostWait::HostWait() { ++waitingThreads; }
HostWait::~HostWait() { --waitingThreads; }

bool hostIsWaiting() { return waitingThreads != 0; }

}  // namespace softwarp::checker
