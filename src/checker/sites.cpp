#include "checker/sites.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "checker/access.h"

namespace softwarp::checker {
namespace {

// Its pages are touched only as it fills, and it never moves, so reading it takes no lock.
KnownSite* table() {
  static auto* const kSites = static_cast<KnownSite*>(std::calloc(Access::kLastSite + 1, sizeof(KnownSite)));
  return kSites;
}

}  // namespace

uint32_t enroll(abi::Site& site) {
  static std::mutex mutex;
  static auto& numbers = *new std::map<std::tuple<const Place*, bool, abi::Order>, uint32_t>();
  const KnownSite known = {devicePlace(site.file, site.line, site.column), site.writes, site.order};
  const std::lock_guard lock(mutex);
  const uint32_t next = std::min<size_t>(numbers.size() + 1, Access::kLastSite);
  const auto [entry, isNew] = numbers.try_emplace({known.place, known.writes, known.order}, next);
  if (isNew) table()[next] = known;
  std::atomic_ref(site.number).store(entry->second, std::memory_order_release);
  return entry->second;
}

const KnownSite& siteNumbered(uint32_t number) { return table()[number]; }

const char* nounFor(const KnownSite& site) {
  if (site.order == abi::Order::Atomic) return site.writes ? "atomic update" : "atomic read";
  if (site.order == abi::Order::Volatile) return site.writes ? "volatile write" : "volatile read";
  return site.writes ? "write" : "read";
}

}  // namespace softwarp::checker
