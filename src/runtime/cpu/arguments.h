#pragma once

#include <cstring>
#include <memory>

#include "abi/protocol.h"
#include "runtime/support/numbers.h"

namespace softwarp::runtime::cpu {

// Lays arguments out as Block::arguments.
inline void packArguments(char* packed, const abi::KernelInfo& kernel, void* const* arguments) {
  for (const abi::ParameterInfo& parameter : kernel.parameters) {
    char* to = packed + parameter.offset;
    const void* from = *arguments++;
    // With a constant size, a copy is one instruction and not a call.
    if (parameter.bytes == sizeof(uint64_t)) {
      std::memcpy(to, from, sizeof(uint64_t));
    } else if (parameter.bytes == sizeof(uint32_t)) {
      std::memcpy(to, from, sizeof(uint32_t));
    } else {
      std::memcpy(to, from, parameter.bytes);
    }
  }
}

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
