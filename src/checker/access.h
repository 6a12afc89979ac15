// What is remembered of the accesses to one word, and which of them race with a new one.
//
// A cell keeps the last write and two other accesses. Of any number of unordered readers, it keeps two that are as far
// apart as any: if they are in different blocks, then no thread shares a block, and so a barrier, with both. Every
// record is a real access and is judged exactly, so what is dropped can hide a race but never invent one.
#pragma once

#include <array>
#include <cstdint>

#include "abi/checks.h"
#include "abi/execution.h"

namespace softwarp::checker {

// Numbers every block that the process runs, from 1 on.
using Serial = uint64_t;

struct [[gnu::packed, gnu::aligned(4)]] Access {
  static constexpr uint32_t kLastTime = (1U << 24) - 1;  // a block's clock stops here, and its races go unseen
  static constexpr uint32_t kLastSite = (1U << 18) - 1;
  static constexpr uint32_t kWholeCell = (1U << abi::kCellBytes) - 1;

  Serial block : 36;  // 0 for no access
  uint64_t thread : 10;
  uint64_t site : 18;
  uint32_t time : 24;  // counts the block's barriers, collectives and fences
  uint32_t bytes : 4;  // a mask
  uint32_t order : 2;  // an abi::Order
  uint32_t writes : 1;
  uint32_t isAgreed : 1;  // other threads have stored the same value

  bool is(abi::Order wanted) const { return order == static_cast<uint32_t>(wanted); }
  bool isPlainRead() const { return writes == 0 && is(abi::Order::Plain); }
  bool sharesWarpWith(const Access& other) const {
    return block == other.block && thread / abi::kWarpSize == other.thread / abi::kWarpSize;
  }
  bool continues(const Access& other) const {
    return block == other.block && thread == other.thread && time == other.time && writes == other.writes &&
           order == other.order;
  }
};
static_assert(sizeof(Access) == 12);

using Others = std::array<Access, 2>;

// Whether the two race if nothing orders them.
inline bool conflict(const Access& earlier, const Access& later) {
  if ((earlier.bytes & later.bytes) == 0 || (later.writes == 0 && (earlier.writes == 0 || earlier.isAgreed != 0)))
    return false;
  if (earlier.is(abi::Order::Plain) || later.is(abi::Order::Plain)) return true;
  return earlier.is(abi::Order::Volatile) && later.is(abi::Order::Volatile) && earlier.sharesWarpWith(later);
}

inline unsigned distance(const Access& first, const Access& second) {
  if (first.block != second.block) return 3;
  return first.thread == second.thread ? 0 : first.sharesWarpWith(second) ? 1 : 2;
}

// `precedes` says whether an access happened before the new one.
template <class Precedes>
void keepAmong(Others& others, const Access& access, Precedes precedes) {
  for (Access& kept : others) {
    if (!precedes(kept)) continue;
    const uint32_t bytes = kept.continues(access) ? kept.bytes : 0;
    kept = access;
    kept.bytes |= bytes;
    return;
  }
  if (distance(others[0], others[1]) < distance(others[0], access)) others[1] = access;
}

// A thread that looks at the result of an atomic update comes after the earlier updates of those bytes. So the block
// that draws the last ticket may clear the counter.
inline void forgetUpdates(Others& others, uint32_t bytes) {
  for (Access& kept : others) {
    if (kept.writes != 0 && kept.is(abi::Order::Atomic) && (kept.bytes & ~bytes) == 0) kept = {};
  }
}

// A store that changes nothing races with no access before it, and only with a later change.
template <class Precedes, class Race>
void record(Access& write, Others& others, Access access, bool isSilent, Precedes precedes, Race race) {
  if (isSilent) {
    if ((write.bytes & access.bytes) != 0 && !precedes(write)) write.isAgreed = 1;
    access.writes = 0;
    return keepAmong(others, access, precedes);
  }
  for (const Access* earlier : {&write, others.data(), &others[1]}) {
    if (conflict(*earlier, access) && !precedes(*earlier)) race(*earlier);
  }
  if (access.writes == 0 || access.is(abi::Order::Atomic)) return keepAmong(others, access, precedes);
  if (write.continues(access)) {
    access.bytes |= write.bytes;
  } else if ((write.bytes & ~access.bytes) != 0 && !precedes(write)) {
    keepAmong(others, write, precedes);
  }
  write = access;
}

// Calls `visit` with each cell of a range, and the mask of its bytes that are in the range.
template <class Visit>
void forEachCell(uint64_t offset, uint64_t bytes, Visit visit) {
  if (bytes == abi::kCellBytes && offset % abi::kCellBytes == 0) [[likely]] {
    return visit(offset / abi::kCellBytes, Access::kWholeCell);
  }
  for (const uint64_t end = offset + bytes; offset < end; offset = (offset | (abi::kCellBytes - 1)) + 1) {
    const uint32_t length = end - offset < abi::kCellBytes ? (1U << (end - offset)) - 1 : Access::kWholeCell;
    visit(offset / abi::kCellBytes, (length << (offset % abi::kCellBytes)) & Access::kWholeCell);
  }
}

}  // namespace softwarp::checker
