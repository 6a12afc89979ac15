// The NVIDIA GPUs of this machine, reached through libcuda.so.1.
#pragma once

#include <string>

#include "runtime/device.h"

namespace softwarp::runtime::nvidia {

struct Discovery {
  int count = 0;
  std::string problem;  // why a driver that is present cannot be used; empty if there is no driver or no GPU
};

// Loads and starts the driver on first use. Creates no context.
const Discovery& discover();

// Knows its properties at once, and takes the GPU's primary context when it is first used. Never destroyed.
Device& createDevice(int ordinal);

}  // namespace softwarp::runtime::nvidia
