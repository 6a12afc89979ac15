// The order between launches, copies and the host, as streams, events and waits have made it. It depends on what the
// program has called, never on what has happened to finish.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "checker/findings.h"

namespace softwarp::checker {

struct Stamp {
  uint32_t timeline;
  uint64_t number;
};

// The last operation of each of some timelines, sorted by timeline. Retired ones are dropped, which keeps it short.
struct Clock {
  std::vector<Stamp> stamps;
  mutable bool isRetired = false;  // all of them are known to be

  bool covers(Stamp stamp) const;
};

// Null is the beginning of time.
using Moment = std::shared_ptr<const Clock>;

// A launch with all its children, a copy or a fill; or an access by the host, at the time that it is made.
struct Operation {
  std::string name;  // such as "kernel scale" or "the copy"
  const Place* place = nullptr;
  uint32_t timeline = 0;  // its stream; 0 is the host
  uint64_t number = 0;    // from 1 on, in its timeline
  Moment known = {};      // what it follows in other timelines

  // The host has waited for it, so all that starts from now on follows it.
  std::atomic<bool> isRetired = false;

  // How long its blocks have lately polled without any of them ending.
  std::atomic<uint64_t> stalledNanoseconds = 0;

  bool follows(const Operation& other) const {
    if (other.timeline == timeline) return other.number <= number;
    return other.isRetired.load(std::memory_order_relaxed) || (known && known->covers({other.timeline, other.number}));
  }
};

// The operations of one stream. Any thread may use it.
class Timeline {
 public:
  Timeline();

  std::shared_ptr<Operation> add(std::string name, const Place* place, bool isKernel = false);

  // The end of all that has been added or followed so far.
  Moment now();
  void follow(const Moment& moment);

  // As isRetired(now()), but cheaper.
  bool isRetired() const;

  // Whether it follows every operation that is not retired.
  bool followsAll() const;

 private:
  Stamp last_;
  Moment known_;
  std::weak_ptr<const Clock> now_;  // empty when stale
};

// The host has seen that this moment has come. False if that is no news.
bool retire(const Moment& moment);
bool isRetired(const Moment& moment);
bool areAllRetired();

// Of each timeline, the last kernel if the host has not waited for it.
std::vector<std::shared_ptr<Operation>> unawaitedKernels();

// While one exists, a host thread is blocked in a wait for the device that the program has asked for.
struct HostWait {
  HostWait();
  ~HostWait();
  HostWait(const HostWait&) = delete;
};

bool hostIsWaiting();

}  // namespace softwarp::checker
