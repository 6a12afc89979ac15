#pragma once

#include <cstdint>
#include <unordered_map>

#include "runtime/support/error.h"

namespace softwarp::runtime::api {

// The objects behind a kind of handle. Handles are numbers that are never used twice, so a stale or wild one is an
// error and not a crash.
template <class Handle, class Object, cudaError_t Unknown = cudaErrorInvalidResourceHandle>
class Handles {
 public:
  Handle add(Object object) {
    const auto handle = reinterpret_cast<Handle>(next_ += kStep);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  Object& at(Handle handle) {
    const auto found = objects_.find(handle);
    require(found != objects_.end(), Unknown);
    return found->second;
  }

  bool contains(Handle handle) const { return objects_.contains(handle); }
  void remove(Handle handle) { require(objects_.erase(handle) != 0, Unknown); }
  void clear() { objects_.clear(); }

 private:
  static constexpr uintptr_t kStep = 16;

  std::unordered_map<Handle, Object> objects_;
  uintptr_t next_ = 0x1000;
};

}  // namespace softwarp::runtime::api
