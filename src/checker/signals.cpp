#include "checker/signals.h"

#include <algorithm>
#include <atomic>

namespace softwarp::checker {

Tick nextTick() {
  static std::atomic<Tick> last = 0;
  return ++last;
}

bool Knowledge::includes(const void* flag, Tick tick) const {
  return tick <= horizon_ ||
         std::ranges::any_of(flags_, [&](const Seen& seen) { return seen.flag == flag && tick <= seen.tick; });
}

void Knowledge::add(const void* flag, Tick tick) {
  if (tick <= horizon_) return;
  latest_ = std::max(latest_, tick);
  if (const auto known = std::ranges::find(flags_, flag, &Seen::flag); known != flags_.end()) {
    known->tick = std::max(known->tick, tick);
    return;
  }
  flags_.push_back({flag, tick});
  if (flags_.size() <= kMostFlags) return;
  const auto oldest = std::ranges::min_element(flags_, {}, &Seen::tick);
  horizon_ = std::max(horizon_, oldest->tick);
  flags_.erase(oldest);
}

void Knowledge::add(const Knowledge& other) {
  horizon_ = std::max(horizon_, other.horizon_);
  latest_ = std::max(latest_, other.latest_);
  for (const Seen& seen : other.flags_) add(seen.flag, seen.tick);
}

void Knowledge::clear() {
  flags_.clear();
  horizon_ = latest_ = 0;
}

void Publications::add(const Publication& publication) {
  if (list_.size() < kMost) {
    list_.push_back(publication);
  } else if (overflow_ == 0) {
    overflow_ = publication.tick;
  }
}

bool Publications::tellOf(const Access& access, bool isSameBlock, const Knowledge& knowledge) const {
  if (overflow_ != 0 && knowledge.latest() >= overflow_) return true;
  return std::any_of(list_.rbegin(), list_.rend(), [&](const Publication& publication) {
    const Fence& fence = isSameBlock ? publication.withinBlock : publication.beyondBlock;
    const bool isSameWarp = publication.thread / abi::kWarpSize == access.thread / abi::kWarpSize;
    const bool covers = access.time < fence.blockTime || (isSameWarp && access.time < fence.warpTime) ||
                        (publication.thread == access.thread && access.time < fence.ownTime);
    return covers && knowledge.includes(publication.flag, publication.tick);
  });
}

void Publications::clear() {
  list_.clear();
  overflow_ = 0;
}

}  // namespace softwarp::checker
