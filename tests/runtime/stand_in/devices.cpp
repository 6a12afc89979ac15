// The stand-in's GPUs and their contexts.

#include <array>
#include <cstdio>

#include "runtime/cpu/environment.h"
#include "runtime/device.h"
#include "stand_in.h"
#include "state.h"

namespace softwarp::runtime::nvidia {
namespace {

constexpr int kMaxGpus = 4;

cu::OpaqueContext& contextOf(int gpu) {
  static auto& contexts = *new std::array<cu::OpaqueContext, kMaxGpus>();
  contexts.at(gpu).gpu = gpu;
  return contexts[gpu];
}

// The CPU device's limits, on a GPU. Each GPU has more multiprocessors than the one before.
int attributeOfGpu(cudaDeviceAttr attribute, int gpu) {
  cudaDeviceProp properties = cpu::describeProcessor(10 * (gpu + 1));
  properties.major = numberIn("STAND_IN_MAJOR", 9);
  properties.pciBusID = gpu + 1;
  return attributeOf(properties, attribute).value_or(0);
}

cu::Result reset(cu::Device gpu) {
  cu::OpaqueContext& context = contextOf(gpu);
  releaseMemoryOf(&context);
  ++context.resets;
  context.fault = cudaSuccess;
  context.reachesPeer = false;
  context.limits = cu::OpaqueContext().limits;
  return cudaSuccess;
}

bool arePeers(int gpu, int other) { return gpu + other == 1; }

}  // namespace

void modelDevices(Driver& model) {
  model.init = [](unsigned) { return numberIn("STAND_IN_GPUS", 1) > 0 ? cudaSuccess : cudaErrorNoDevice; };
  model.driverGetVersion = [](int* version) { return give(version, numberIn("STAND_IN_VERSION", 12080)); };
  model.deviceGetCount = [](int* count) { return give(count, numberIn("STAND_IN_GPUS", 1)); };
  model.deviceGet = [](cu::Device* gpu, int ordinal) { return give(gpu, ordinal); };
  model.deviceGetName = [](char* name, int bytes, cu::Device gpu) {
    std::snprintf(name, bytes, "Stand-in %d", gpu);
    return cudaSuccess;
  };
  model.deviceTotalMem = [](size_t* bytes, cu::Device) { return give(bytes, kGpuBytes); };
  model.deviceGetAttribute = [](int* value, cudaDeviceAttr attribute, cu::Device gpu) {
    return give(value, attributeOfGpu(attribute, gpu));
  };
  model.peerAttribute = [](int* value, cudaDeviceP2PAttr, cu::Device gpu, cu::Device other) {
    return give(value, arePeers(gpu, other) ? 1 : 0);
  };

  model.primaryCtxRetain = [](cu::Context* context, cu::Device gpu) {
    ++contextOf(gpu).retained;
    return give(context, &contextOf(gpu));
  };
  model.primaryCtxRelease = [](cu::Device gpu) { return --contextOf(gpu).retained == 0 ? reset(gpu) : cudaSuccess; };
  model.primaryCtxReset = reset;
  model.ctxSetCurrent = [](cu::Context context) { return give(&cu::current, context); };
  model.ctxGetLimit = [](size_t* value, cudaLimit limit) { return give(value, cu::current->limits[limit]); };
  model.ctxSetLimit = [](cudaLimit limit, size_t value) { return give(&cu::current->limits[limit], value); };
  model.ctxEnablePeerAccess = [](cu::Context peer, unsigned) {
    if (peer == nullptr || peer->retained == 0) return cudaErrorDeviceUninitialized;
    if (!arePeers(cu::current->gpu, peer->gpu)) return cudaErrorPeerAccessUnsupported;
    return cu::current->reachesPeer.exchange(true) ? cudaErrorPeerAccessAlreadyEnabled : cudaSuccess;
  };
  model.ctxDisablePeerAccess = [](cu::Context) {
    return cu::current->reachesPeer.exchange(false) ? cudaSuccess : cudaErrorPeerAccessNotEnabled;
  };
}

extern "C" bool standInHasContext(int gpu) { return contextOf(gpu).retained > 0; }
extern "C" bool standInReachesPeer(int gpu) { return contextOf(gpu).reachesPeer; }

}  // namespace softwarp::runtime::nvidia
