// How the device library reaches the runtime.
#pragma once

#include "devicelib/device.h"

namespace softwarp::devicelib {

inline abi::Block* block() { return __softwarp_block(); }

inline const abi::Services& services() { return *block()->services; }

inline uint32_t threadInBlock() { return threadX() + (block()->size.x * (threadY() + (block()->size.y * threadZ()))); }

}  // namespace softwarp::devicelib
