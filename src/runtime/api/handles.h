#pragma once

#include <cstdint>
#include <unordered_map>

#include "runtime/support/error.h"

namespace softwarp::runtime::api {

inline uintptr_t newHandle() {
  static constinit uintptr_t last = 0x1000;
  return last += 16;
}

// The objects behind a kind of handle. Handles are numbers that no table of any device uses twice, so a stale or wild
// one is an error and not a crash.
template <class Handle, class Object, cudaError_t Unknown = cudaErrorInvalidResourceHandle>
class Handles {
 public:
  Handle add(Object object) {
    const auto handle = reinterpret_cast<Handle>(newHandle());
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  Object* find(Handle handle) {
    const auto found = objects_.find(handle);
    return found != objects_.end() ? &found->second : nullptr;
  }

  Object& at(Handle handle) {
    Object* const found = find(handle);
    if (found == nullptr) fail(Unknown);
    return *found;
  }

  bool contains(Handle handle) const { return objects_.contains(handle); }
  void remove(Handle handle) { require(objects_.erase(handle) != 0, Unknown); }
  void clear() { objects_.clear(); }

  template <class Test>
  void removeIf(Test test) {
    std::erase_if(objects_, [&](const auto& entry) { return test(entry.second); });
  }

 private:
  std::unordered_map<Handle, Object> objects_;
};

}  // namespace softwarp::runtime::api
