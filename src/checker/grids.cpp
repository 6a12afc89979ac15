#include "checker/grids.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <shared_mutex>

#include "runtime/support/numbers.h"

namespace softwarp::checker {
namespace {

struct Registry {
  std::shared_mutex mutex;
  Serial next = 1;
  std::map<Serial, std::shared_ptr<GridRecord>, std::greater<>> bySerial;
  std::map<uint32_t, std::deque<const GridRecord*>> byTimeline;

  size_t launchesSinceWalk = 0;

  std::mutex flagsMutex;
  Flags flags;
  std::atomic<bool> hasFlags = false;

  const GridRecord& oldest() const { return *bySerial.rbegin()->second; }

  // Thousands of streams may be busy, so a walk over them all is paid for by as many launches.
  void forgetRetired() {
    if (bySerial.empty() || (++launchesSinceWalk < byTimeline.size() && !oldest().operation->isRetired)) return;
    launchesSinceWalk = 0;

    for (auto timeline = byTimeline.begin(); timeline != byTimeline.end();) {
      auto& grids = timeline->second;
      for (; !grids.empty() && grids.front()->operation->isRetired; grids.pop_front())
        bySerial.erase(Serial(grids.front()->first));
      timeline = grids.empty() ? byTimeline.erase(timeline) : std::next(timeline);
    }
    if (bySerial.empty() && hasFlags.exchange(false)) {
      const std::lock_guard lock(flagsMutex);
      flags.clear();
    }
  }

  Serial orderedBelow(const Operation& operation) const {
    if (!bySerial.empty() && !areOrdered(*oldest().operation, operation)) return oldest().first;
    Serial below = next;

    for (const auto& [timeline, grids] : byTimeline) {
      const auto rival = std::ranges::partition_point(
          grids, [&](const GridRecord* grid) { return areOrdered(*grid->operation, operation); });
      if (rival != grids.end()) below = std::min(below, (*rival)->first);
    }
    return below;
  }
};

Registry& registry() {
  static Registry& instance = *new Registry();
  return instance;
}

}  // namespace

std::string GridRecord::describe(Serial block, uint32_t thread) const {
  const auto text = [](abi::Dim3 index) { return fmt::format("({}, {}, {})", index.x, index.y, index.z); };
  return fmt::format("block {}, thread {}", text(runtime::coordinatesIn(size, block - first)),
                     text(runtime::coordinatesIn(blockSize, thread)));
}

std::shared_ptr<GridRecord> beginGrid(const std::shared_ptr<Operation>& operation, std::string kernel, abi::Dim3 size,
                                      abi::Dim3 blockSize) {
  auto grid = std::make_shared<GridRecord>();
  grid->operation = operation;
  grid->kernel = std::move(kernel);
  grid->size = size;
  grid->blockSize = blockSize;

  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  all.forgetRetired();
  grid->orderedBelow = all.orderedBelow(*operation);
  grid->first = all.next;
  grid->end = all.next += runtime::volume(size);
  all.bySerial[grid->first] = grid;
  all.byTimeline[operation->timeline].push_back(grid.get());
  return grid;
}

std::shared_ptr<GridRecord> pendingGridOf(Serial block) {
  Registry& all = registry();
  const std::shared_lock lock(all.mutex);
  const auto found = all.bySerial.lower_bound(block);
  const bool isPending =
      found != all.bySerial.end() && found->second->holds(block) && !found->second->operation->isRetired;
  return isPending ? found->second : nullptr;
}

Serial orderedBelow(const Operation& operation) {
  const std::shared_lock lock(registry().mutex);
  return registry().orderedBelow(operation);
}

void publishOn(const void* flag, Tick tick, const Knowledge& block, const Knowledge& thread) {
  Registry& all = registry();
  const std::lock_guard lock(all.flagsMutex);
  all.hasFlags = true;
  all.flags[flag].addPublication(flag, tick, block, thread);
}

void learnFrom(const void* flag, Knowledge& knowledge) {
  Registry& all = registry();
  if (!all.hasFlags) return;
  const std::lock_guard lock(all.flagsMutex);
  if (const auto found = all.flags.find(flag); found != all.flags.end()) knowledge.add(found->second);
}

}  // namespace softwarp::checker
