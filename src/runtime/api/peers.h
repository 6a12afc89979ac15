// The devices whose memory a device's kernels can reach.
#pragma once

#include <cstdint>
#include <map>

#include "runtime/device.h"

namespace softwarp::runtime::api {

class Peers {
 public:
  // Pools share their device's one allocator, so access to a pool opens all of that device's memory.
  enum class Grant : uint8_t { Device = 1, Pool = 2, Any = 3 };

  explicit Peers(Device& device) : device_(device) {}

  bool has(Device& peer, Grant grant) const;
  void add(Device& peer, Grant grant);
  void remove(Device& peer, Grant grant);

 private:
  Device& device_;
  std::map<const Device*, unsigned> grants_;
};

}  // namespace softwarp::runtime::api
