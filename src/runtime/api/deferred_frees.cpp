#include "runtime/api/deferred_frees.h"

#include <algorithm>

namespace softwarp::runtime::api {

void DeferredFrees::add(const Allocation& allocation, const std::shared_ptr<Queue>& queue,
                        std::shared_ptr<Marker> unused) {
  entries_.push_back({allocation, queue, std::move(unused)});
}

void* DeferredFrees::reuse(const std::shared_ptr<Queue>& queue, size_t bytes) {
  const auto entry = std::ranges::find_if(entries_, [&](const Entry& candidate) {
    return candidate.queue == queue && candidate.allocation.bytes == bytes &&
           candidate.allocation.type == cudaMemoryTypeDevice;
  });
  if (entry == entries_.end()) return nullptr;
  void* memory = entry->allocation.start;
  entries_.erase(entry);
  return memory;
}

void DeferredFrees::releaseFinished() {
  std::erase_if(entries_, [&](const Entry& entry) {
    const bool isFinished = entry.unused->reached();
    if (isFinished) device_.release(entry.allocation.type, entry.allocation.start, entry.allocation.bytes);
    return isFinished;
  });
}

}  // namespace softwarp::runtime::api
