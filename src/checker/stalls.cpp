#include "checker/stalls.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include "checker/operations.h"

namespace softwarp::checker {
namespace {

using Steady = std::chrono::steady_clock;

// A loop that counts may give up by itself, and one that watches the host's memory may hear from another host thread.
constexpr std::chrono::seconds kEndlessWait(1);
constexpr std::chrono::seconds kCountedWait(20);

// The first may have begun before the last change.
constexpr unsigned kQuietPauses = 2;

// A round lasts until anything changes.
struct Round {
  uint64_t number = 1;
  Steady::time_point start = Steady::now();
  uint64_t quietRunners = 0;
  abi::Patience patience = abi::Patience::Endless;
};

std::mutex mutex;
Round current;
uint64_t runners = 0;

void beginRound() { current = {.number = current.number + 1}; }

}  // namespace

Runner::Runner() {
  const std::lock_guard lock(mutex);
  ++runners;
  beginRound();
}

Runner::~Runner() {
  const std::lock_guard lock(mutex);
  --runners;
  beginRound();
}

bool Runner::pause(bool hasChangedMemory, abi::Patience patience) {
  const std::lock_guard lock(mutex);
  if (hasChangedMemory || patience == abi::Patience::Timed || !hostIsWaiting()) {
    beginRound();
    return false;
  }
  if (std::exchange(round_, current.number) != current.number) quietPauses_ = 0;
  if (++quietPauses_ == kQuietPauses) ++current.quietRunners;
  current.patience = std::max(current.patience, patience);
  return current.quietRunners == runners &&
         Steady::now() - current.start > (current.patience == abi::Patience::Endless ? kEndlessWait : kCountedWait);
}

}  // namespace softwarp::checker
