#include "checker/taint.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <span>

#include "checker/objects.h"
#include "checker/sites.h"

namespace softwarp::checker {
namespace {

constexpr size_t kFirstTaint = abi::kNeverWritten + 1;

struct Waiting {
  Kind kind = {};
  const Place* place = nullptr;
  Finding finding = {};
};

struct Taints {
  std::mutex mutex;
  std::atomic<size_t> end = kFirstTaint;
  std::array<Waiting, UINT8_MAX + 1> all;

  uint8_t find(Kind kind, const Place* place) const {
    const std::span used(all.data(), end.load(std::memory_order_acquire));
    const auto found =
        std::ranges::find_if(used, [&](const Waiting& one) { return one.place == place && one.kind == kind; });
    return found != used.end() ? found - used.begin() : 0;
  }
};

Taints& taints() {
  static Taints& instance = *new Taints();
  return instance;
}

}  // namespace

uint8_t taintFor(Kind kind, const Place* place, const std::function<Finding()>& describe) {
  Taints& known = taints();
  if (const uint8_t taint = known.find(kind, place)) return taint;
  const std::lock_guard lock(known.mutex);
  if (const uint8_t taint = known.find(kind, place)) return taint;
  if (known.end == known.all.size()) {
    if (kind == Kind::Uninitialized) report(kind, place, describe);
    return 0;
  }
  known.all[known.end] = {kind, place, describe()};
  return known.end++;
}

void reportTaint(uint8_t taint) {
  if (taint < kFirstTaint || taint >= taints().end) return;
  const Waiting& waiting = taints().all[taint];
  report(waiting.kind, waiting.place, [&] { return waiting.finding; });
}

Finding describeUninitialized(const TaintSource& source, std::string context) {
  if (source.load == nullptr) {
    return {"use of a variable that was never given a value",
            std::move(context),
            {},
            "Initialize it where it is declared, as in `float sum = 0;`."};
  }
  const abi::Site& load = *source.load;
  const std::string element = fmt::format("element {} of ", source.offset / load.elementBytes) +
                              (*load.name != 0 ? fmt::format("'{}'", load.name) : "an array");
  Finding finding = {"use of a value that was never written", std::move(context)};
  if (source.object == nullptr) {
    finding.notes = {{placeOf(*source.load), fmt::format("it was read from {}, in shared memory", element)}};
    finding.cure =
        "Shared memory does not start as zeros: write every element, then __syncthreads(), before using any.";
    return finding;
  }
  finding.notes = notesOn(*source.object);
  finding.notes.insert(finding.notes.begin(), {placeOf(*source.load), fmt::format("it was read from {}, in {}", element,
                                                                                  describe(*source.object))});
  finding.cure = "Fill the memory first, with cudaMemset or cudaMemcpy, and check that their size is in bytes.";
  return finding;
}

}  // namespace softwarp::checker
