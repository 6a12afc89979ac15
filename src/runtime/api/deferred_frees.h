// Memory that cudaFreeAsync has freed, but that earlier work in its stream may still be using.
#pragma once

#include <memory>
#include <vector>

#include "runtime/api/allocations.h"
#include "runtime/device.h"

namespace softwarp::runtime::api {

class DeferredFrees {
 public:
  explicit DeferredFrees(Device& device) : device_(device) {}

  void add(const Allocation& allocation, const std::shared_ptr<Queue>& queue, std::shared_ptr<Marker> unused);

  // Later work in the same stream may have the memory at once. Null if there is none of that size.
  void* reuse(const std::shared_ptr<Queue>& queue, size_t bytes);

  void releaseFinished();
  bool empty() const { return entries_.empty(); }

 private:
  struct Entry {
    Allocation allocation;
    std::shared_ptr<Queue> queue;
    std::shared_ptr<Marker> unused;
  };

  Device& device_;
  std::vector<Entry> entries_;
};

}  // namespace softwarp::runtime::api
