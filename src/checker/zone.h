// Address space in which objects lie far apart. Each has a slot to itself, whose size is a power of two:
//
//     a quarter unused | the object | at least a quarter unused
//
// An area of the zone holds slots of one size, so an address leads to its object in two steps and without a lock. The
// slot of a freed object keeps its record and is reused only after many others, so that stale pointers are recognized.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "checker/objects.h"

namespace softwarp::checker {

// Its owner locks it, except to ask about addresses.
class Zone {
 public:
  explicit Zone(bool isOpen);

  std::span<char> reservation() const { return {start_, kBytes}; }
  bool contains(const void* address) const { return offsetOf(address) < kBytes; }

  // The object in whose slot an address lies, or null.
  Object* at(const void* address) const;

  // Only its start and size are set. Null if the addresses have run out.
  Object* take(size_t bytes, size_t leastSlotBytes);

  // Gives a freed object's pages back, and in time its slot.
  void give(Object& object);

  void forEach(const std::function<void(Object&)>& visit) const;

 private:
  static constexpr size_t kBytes = size_t{1} << 42;
  static constexpr unsigned kAreaBits = 26;

  // One area, or as many as one slot needs.
  struct Area {
    char* start;
    unsigned slotBits;
    std::vector<std::atomic<Object*>> objects;
    size_t used = 0;
  };

  struct SizeClass {
    Area* current = nullptr;
    std::deque<Object*> quarantine;
  };

  size_t offsetOf(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start_);
  }
  Area* areaAt(const void* address) const;
  Area* addArea(unsigned slotBits);
  Object* takeFresh(unsigned slotBits);

  const bool isOpen_;
  char* start_;
  size_t used_ = 0;
  std::vector<std::atomic<Area*>> table_;
  std::deque<Area> areas_;
  std::deque<Object> objects_;
  std::array<SizeClass, 64> classes_;
};

}  // namespace softwarp::checker
