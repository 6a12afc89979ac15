// How the device library reaches the runtime.
#pragma once

#include "abi/execution.h"

namespace softwarp::devicelib {

inline abi::Block* block() { return __softwarp_block(); }

inline const abi::Services& services() { return *block()->services; }

inline uint32_t threadInBlock() {
  const uint32_t row = __nvvm_read_ptx_sreg_tid_y() + (__nvvm_read_ptx_sreg_ntid_y() * __nvvm_read_ptx_sreg_tid_z());
  return __nvvm_read_ptx_sreg_tid_x() + (__nvvm_read_ptx_sreg_ntid_x() * row);
}

}  // namespace softwarp::devicelib
