// The order that fences make. A thread that has fenced *publishes* its earlier accesses by an atomic or volatile write
// to some flag, and a thread that reads that flag afterwards comes to know of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "checker/access.h"

namespace softwarp::checker {

// Numbers the publications of the whole process.
using Tick = uint64_t;

Tick nextTick();

// Up to which tick a thread has seen each flag.
class Knowledge {
 public:
  bool isEmpty() const { return latest_ == 0; }
  Tick latest() const { return latest_; }
  bool includes(const void* flag, Tick tick) const;

  void add(const void* flag, Tick tick);
  void add(const Knowledge& other);

  // For a flag's own knowledge: the publisher passes on what its block knows, and what it does itself.
  void addPublication(const void* flag, Tick tick, const Knowledge& block, const Knowledge& thread) {
    add(block);
    add(thread);
    add(flag, tick);
  }

  void clear();

 private:
  // A chain of blocks that each wait for the last would gather every flag. The oldest count as seen on all flags.
  static constexpr size_t kMostFlags = 16;

  struct Seen {
    const void* flag;
    Tick tick;
  };

  std::vector<Seen> flags_;
  Tick horizon_ = 0;
  Tick latest_ = 0;
};

// What each flag tells a thread that reads it.
using Flags = std::unordered_map<const void*, Knowledge>;

// A fence covers the accesses before these times of its block's clock.
struct Fence {
  uint32_t ownTime = 0;
  uint32_t warpTime = 0;
  uint32_t blockTime = 0;

  bool isNone() const { return ownTime == 0 && warpTime == 0 && blockTime == 0; }
};

// Those of one block.
class Publications {
 public:
  struct Publication {
    const void* flag;
    Tick tick;
    uint32_t thread;
    Fence withinBlock;
    Fence beyondBlock;
  };

  void add(const Publication& publication);
  bool tellOf(const Access& access, bool isSameBlock, const Knowledge& knowledge) const;
  void clear();

 private:
  // One fence may be followed by any number of atomics. Later publications count as covering everything.
  static constexpr size_t kMost = 4096;

  std::vector<Publication> list_;
  Tick overflow_ = 0;
};

}  // namespace softwarp::checker
