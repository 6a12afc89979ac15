#pragma once

#include <string>

namespace softwarp::runtime::nvidia {

// Of NVIDIA's math library, if SOFTWARP_LIBDEVICE or a CUDA toolkit on this machine has it; else empty.
const std::string& libdevicePath();

}  // namespace softwarp::runtime::nvidia
