#pragma once

#include "abi/protocol.h"
#include "runtime/code/code_store.h"
#include "runtime/code/variant_policy.h"

namespace softwarp::runtime {

// These write the line of SOFTWARP_LOG=kernels, if that is set.
void logCpuVariant(const abi::Request& request, const Compiled& compiled);
void logGpuVariant(const abi::Request& request, const Compiled& compiled, const Resources& resources);

}  // namespace softwarp::runtime
