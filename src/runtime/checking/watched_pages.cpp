#include "runtime/checking/watched_pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "abi/image.h"
#include "runtime/support/numbers.h"

namespace softwarp::runtime::checking {
namespace {

constexpr int kOpen = PROT_READ | PROT_WRITE;
constexpr size_t kCreditPerOperation = 64;
constexpr size_t kEffortPerCredit = 512;
constexpr size_t kMostRuns = 1024;

int protectionFor(checker::PageUse use) {
  if (use.isWritten) return PROT_NONE;
  return use.isRead ? PROT_READ : kOpen;
}

}  // namespace

std::span<char> pageAt(const void* address) {
  const size_t bytes = getpagesize();
  return {reinterpret_cast<char*>(reinterpret_cast<uintptr_t>(address) / bytes * bytes), bytes};
}

bool protect(std::span<char> pages, int protection) { return mprotect(pages.data(), pages.size(), protection) == 0; }

void WatchedPages::update() {
  open();
  for (checker::Object* const object : checker::takeTouchedObjects()) objects_.insert(object);
  if (objects_.empty() || checker::areAllRetired()) return objects_.clear();
  std::erase_if(objects_, [&](checker::Object* object) { return !watch(*object); });
  for (const auto& [start, run] : runs_) protect({start, run.bytes}, run.protection);
}

bool WatchedPages::watch(checker::Object& object) {
  const size_t pageBytes = getpagesize();
  // A registered buffer shares its first and last pages with who knows what.
  const bool isPaddedVariable = object.space == checker::Space::Managed && pageBytes == abi::kManagedPageBytes;
  const bool ownsItsEnds = object.isProgramsToFree || (isPaddedVariable && pageAt(object.start).data() == object.start);
  const size_t first = -reinterpret_cast<uintptr_t>(object.start) % pageBytes;
  if (object.freedAt != nullptr || first >= object.bytes) return false;
  const size_t pages = ownsItsEnds ? divideUp(object.bytes, pageBytes) : (object.bytes - first) / pageBytes;
  if (pages > credit_) return false;
  credit_ -= pages;

  std::vector<int> protections(pages);
  for (size_t page = 0; page < pages; ++page) {
    protections[page] = protectionFor(checker::pendingUseOf(object, first + (page * pageBytes)));
  }
  Run* last = nullptr;
  for (size_t page = 0; page < pages && runs_.size() < kMostRuns; ++page) {
    if (protections[page] == kOpen) {
      last = nullptr;
    } else if (last != nullptr && last->protection == protections[page]) {
      last->bytes += pageBytes;
    } else {
      last = &(runs_[object.start + first + (page * pageBytes)] = {pageBytes, protections[page]});
    }
  }
  return std::ranges::any_of(protections, [](int protection) { return protection != kOpen; });
}

void WatchedPages::open() {
  for (const auto& [start, run] : std::exchange(runs_, {})) protect({start, run.bytes}, kOpen);
}

void WatchedPages::forget(checker::Object& object) {
  if (objects_.erase(&object) != 0) open();
}

void WatchedPages::earn(size_t effort) { credit_ += kCreditPerOperation + (effort / kEffortPerCredit); }

int WatchedPages::protectionAt(const void* address) const {
  const auto below = runs_.lower_bound(pageAt(address).data());
  const bool isWatched = below != runs_.end() && AddressRange(below->first, below->second.bytes).contains(address);
  return isWatched ? below->second.protection : kOpen;
}

}  // namespace softwarp::runtime::checking
