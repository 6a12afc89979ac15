#include "runtime/nvidia/devices.h"

#if !__has_include("runtime/nvidia/gpu.h")
namespace softwarp::runtime::nvidia {

Device& createDevice(int /*ordinal*/) {
  reportAndFail(cudaErrorNotSupported, "this build has no NVIDIA device (src/runtime/nvidia/devices.cpp)");
}

}  // namespace softwarp::runtime::nvidia
#endif
