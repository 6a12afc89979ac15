#include <algorithm>
#include <cstdio>
#include <cstring>

#include "runtime/code/disk_cache.h"
#include "runtime/cpu/environment.h"
#include "runtime/device.h"
#include "runtime/support/host.h"

namespace softwarp::runtime::cpu {

cudaDeviceProp describeProcessor(unsigned workers) {
  cudaDeviceProp device = {};
  std::snprintf(device.name, sizeof device.name, "softwarp on %s", hostProcessor().name.c_str());
  std::memcpy(&device.uuid, digestOf(hostProcessor().identity).data(), sizeof device.uuid);
  device.major = 8;
  device.minor = 0;
  device.multiProcessorCount = static_cast<int>(workers);
  device.totalGlobalMem = usableMemory();
  device.l2CacheSize = static_cast<int>(std::min<size_t>(lastLevelCacheBytes(workers), INT_MAX));
  device.persistingL2CacheMaxSize = device.l2CacheSize / 4 * 3;
  device.accessPolicyMaxWindowSize = (128 * kMiB) - (4 * kKiB);
  device.clockRate = 1'000'000;  // kHz: clock64 counts nanoseconds

  // Linux does not tell a process what the memory is, so these are nominal: two channels of DDR4-3200.
  device.memoryClockRate = 1'600'000;
  device.memoryBusWidth = 128;

  device.warpSize = abi::kWarpSize;
  device.maxThreadsPerBlock = abi::kMaxBlockThreads;
  std::ranges::copy(std::array{1024, 1024, 64}, device.maxThreadsDim);
  std::ranges::copy(std::array{INT_MAX, 65535, 65535}, device.maxGridSize);
  device.maxThreadsPerMultiProcessor = 2048;
  device.maxBlocksPerMultiProcessor = 32;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.sharedMemPerBlock = 48 * kKiB;
  device.sharedMemPerBlockOptin = 163 * kKiB;
  device.sharedMemPerMultiprocessor = 164 * kKiB;
  device.reservedSharedMemPerBlock = kKiB;
  device.totalConstMem = 64 * kKiB;
  device.memPitch = INT_MAX;
  device.textureAlignment = device.surfaceAlignment = Arena::kAlignment;
  device.texturePitchAlignment = 32;
  limitTextures(device);
  device.singleToDoublePrecisionPerfRatio = 2;
  device.asyncEngineCount = 2;

  device.deviceOverlap = device.concurrentKernels = device.streamPrioritiesSupported = 1;
  device.unifiedAddressing = device.managedMemory = device.concurrentManagedAccess = 1;
  device.canMapHostMemory = device.hostRegisterSupported = device.canUseHostPointerForRegisteredMem = 1;
  device.hostRegisterReadOnlySupported = device.hostNativeAtomicSupported = 1;
  device.globalL1CacheSupported = device.localL1CacheSupported = 1;
  device.cooperativeLaunch = device.computePreemptionSupported = device.memoryPoolsSupported = 1;
  return device;
}

}  // namespace softwarp::runtime::cpu
