#pragma once

#include "runtime/device.h"

namespace softwarp::runtime::cpu {

// The device whose multiprocessors are this machine's cores. It lasts as long as the process.
Device& createDevice(unsigned workers);

}  // namespace softwarp::runtime::cpu
