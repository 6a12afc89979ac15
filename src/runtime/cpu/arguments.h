#pragma once

#include <memory>

#include "runtime/support/numbers.h"

namespace softwarp::runtime::cpu {

// Where a kernel writes the arguments of one that it launches.
class ArgumentBuffer {
 public:
  explicit ArgumentBuffer(size_t bytes)
      : lines_(std::make_shared<Line[]>(divideUp(bytes + 1, sizeof(Line)))), bytes_(bytes) {}

  char* data() const { return lines_[0].bytes; }
  AddressRange range() const { return {data(), bytes_}; }

 private:
  struct alignas(kCacheLine) Line {
    char bytes[kCacheLine];
  };

  std::shared_ptr<Line[]> lines_;
  size_t bytes_;
};

}  // namespace softwarp::runtime::cpu
