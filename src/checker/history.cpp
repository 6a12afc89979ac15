#include "checker/history.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "checker/objects.h"
#include "checker/shadow.h"
#include "checker/sites.h"

namespace softwarp::checker {
namespace {

constexpr const char* kStreamCure =
    "Put both in one stream, or order the streams with cudaEventRecord and cudaStreamWaitEvent.";
constexpr const char* kHostCure = "Wait first, with cudaDeviceSynchronize() or cudaStreamSynchronize().";

const char* nounFor(Use use) { return use == Use::Write ? "write" : "read"; }

// An operation that is not a launch, and what it does to an object.
struct Outsider {
  const Operation& operation;
  bool isHost;
  Use use;
  Object& object;
  size_t offset;
  size_t bytes;

  Finding raceAt(size_t where, const std::string& rival, Note other) const {
    Finding finding = {fmt::format("{} by {} at byte {} of {} races with {}", nounFor(use),
                                   isHost ? "the host" : operation.name, where, describe(object), rival)};
    finding.notes = notesOn(object);
    finding.notes.insert(finding.notes.begin(), std::move(other));
    finding.cure = isHost ? kHostCure : kStreamCure;
    return finding;
  }

  void raceWith(const Access& access, const GridRecord& grid, size_t where) const {
    const KnownSite& site = siteNumbered(access.site);
    report(Kind::Race, operation.place, site.place, [&] {
      Finding finding =
          raceAt(where, fmt::format("a {} by kernel {}", nounFor(site), grid.kernel),
                 {site.place, fmt::format("the {}, by {}", nounFor(site), grid.describe(access.block, access.thread))});
      finding.notes.insert(finding.notes.begin() + 1, {grid.operation->place, "the kernel was launched here"});
      return finding;
    });
  }

  void checkTransfers(Shadow& shadow) const {
    for (const Shadow::Transfer& rival : shadow.rivalsOf(operation)) {
      const size_t first = std::max(offset, rival.offset);
      if ((use == Use::Read && rival.use == Use::Read) || first >= std::min(offset + bytes, rival.offset + rival.bytes))
        continue;
      report(Kind::Race, operation.place, rival.operation->place, [&] {
        return raceAt(first, fmt::format("a {} by {}", nounFor(rival.use), rival.operation->name),
                      {rival.operation->place, "that was started here, and may still be running"});
      });
    }
  }

  void checkKernels(const Shadow& shadow) const {
    const Serial below = orderedBelow(operation);
    if (shadow.lastGrid <= below) return;
    std::shared_ptr<GridRecord> grid;
    uint32_t reported = 0;
    forEachCell(offset, bytes, [&](size_t cell, uint32_t mask) {
      for (const Access& access : {shadow.writes[cell], shadow.others[cell][0], shadow.others[cell][1]}) {
        if (access.block < below || (access.bytes & mask) == 0 || (access.writes == 0 && use == Use::Read) ||
            !access.is(abi::Order::Plain) || access.site == reported)
          continue;
        if (!grid || !grid->holds(access.block)) grid = pendingGridOf(access.block);
        if (!grid || areOrdered(*grid->operation, operation) || (isHost && grid->talksToHost)) continue;
        raceWith(access, *grid, std::max(offset, cell * abi::kCellBytes));
        reported = access.site;
      }
    });
  }

  void check() const {
    Shadow& shadow = object.history.shadow(object);
    checkTransfers(shadow);
    checkKernels(shadow);
  }
};

}  // namespace

History::History() = default;
History::~History() { discard(); }

Shadow& History::shadow(const Object& object) {
  Shadow* known = shadow_.load(std::memory_order_acquire);
  if (known != nullptr) return *known;
  auto made = std::make_unique<Shadow>(object);
  return shadow_.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

void History::discard() { delete shadow_.exchange(nullptr); }

void reportRace(const Access& access, const GridRecord& grid, const Operation& other, Use use, Object& object,
                size_t offset) {
  Outsider{other, false, use, object, offset, 1}.raceWith(access, grid, offset);
}

void noteTransfer(const std::shared_ptr<Operation>& transfer, Use use, Object& object, size_t offset, size_t bytes) {
  Outsider{*transfer, false, use, object, offset, bytes}.check();
  object.history.shadow(object).add({transfer, use, offset, bytes});
}

void noteHostAccess(const Operation& host, Use use, Object& object, size_t offset, size_t bytes) {
  Outsider{host, true, use, object, offset, bytes}.check();
}

void markWritten(Object& object, size_t offset, size_t bytes) {
  if (const Shadow& shadow = object.history.shadow(object); shadow.taint != nullptr)
    std::memset(shadow.taint + offset, shadow.fresh, bytes);
}

void copyWritten(Object& to, size_t toOffset, Object& from, size_t fromOffset, size_t bytes) {
  const Shadow& source = from.history.shadow(from);
  const Shadow& target = to.history.shadow(to);
  if (source.taint == nullptr || target.taint == nullptr) return markWritten(to, toOffset, bytes);
  std::memmove(target.taint + toOffset, source.taint + fromOffset, bytes);
  if (source.fresh == target.fresh) return;
  for (uint8_t& taint : std::span(target.taint + toOffset, bytes)) taint ^= abi::kNeverWritten;
}

PageUse pendingUseOf(Object& object, size_t offset) {
  Shadow& shadow = object.history.shadow(object);
  const auto isPending = [](Serial block) {
    const std::shared_ptr<GridRecord> grid = block != 0 ? pendingGridOf(block) : nullptr;
    return grid && !grid->talksToHost;
  };
  const size_t page = pageOf(object, offset);
  PageUse use = {isPending(shadow.pages[page].reader), isPending(shadow.pages[page].writer)};
  const std::lock_guard lock(shadow.mutex);
  for (const Shadow::Transfer& transfer : shadow.transfers) {
    if (!transfer.operation->isRetired && pageOf(object, transfer.offset) <= page &&
        page <= pageOf(object, transfer.offset + transfer.bytes - 1))
      (transfer.use == Use::Write ? use.isWritten : use.isRead) = true;
  }
  return use;
}

}  // namespace softwarp::checker
