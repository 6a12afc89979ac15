#pragma once

#include "abi/protocol.h"
#include "runtime/code/code_store.h"

namespace softwarp::runtime {

// Writes the line of SOFTWARP_LOG=kernels, if that is set.
void logVariant(const char* device, const abi::Request& request, const Compiled& compiled);

}  // namespace softwarp::runtime
