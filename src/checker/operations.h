// The order between launches, copies and the host, as streams, events and waits have made it. It depends on what the
// program has called, never on what has happened to finish.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "checker/findings.h"

namespace softwarp::checker {

// A launch with all its children, a copy or a fill; or an access by the host, at the time that it is made.
struct Operation {
  std::string name;  // such as "kernel scale" or "the copy"
  const Place* place = nullptr;
  uint32_t timeline = 0;             // its stream
  uint64_t number = 0;               // from 1 on, in its timeline
  std::vector<uint64_t> known = {};  // by timeline, the last operation that this one follows

  // The host has waited for it, so all that starts from now on follows it.
  std::atomic<bool> isRetired = false;

  bool follows(const Operation& other) const {
    return other.timeline < known.size() && other.number <= known[other.timeline];
  }
};

}  // namespace softwarp::checker
