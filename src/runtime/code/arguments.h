#pragma once

#include <cstring>

#include "abi/protocol.h"

namespace softwarp::runtime {

// Lays arguments out as KernelInfo::parameters says.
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

}  // namespace softwarp::runtime
