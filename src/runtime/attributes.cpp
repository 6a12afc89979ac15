// Each device attribute is a field of the device's properties.

#include "runtime/device.h"

namespace softwarp::runtime {

std::optional<int> attributeOf(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
#define ATTRIBUTE(name, field) \
  case cudaDevAttr##name:      \
    return static_cast<int>(device.field)
  switch (attribute) {
    ATTRIBUTE(MaxThreadsPerBlock, maxThreadsPerBlock);
    ATTRIBUTE(MaxBlockDimX, maxThreadsDim[0]);
    ATTRIBUTE(MaxBlockDimY, maxThreadsDim[1]);
    ATTRIBUTE(MaxBlockDimZ, maxThreadsDim[2]);
    ATTRIBUTE(MaxGridDimX, maxGridSize[0]);
    ATTRIBUTE(MaxGridDimY, maxGridSize[1]);
    ATTRIBUTE(MaxGridDimZ, maxGridSize[2]);
    ATTRIBUTE(MaxSharedMemoryPerBlock, sharedMemPerBlock);
    ATTRIBUTE(TotalConstantMemory, totalConstMem);
    ATTRIBUTE(WarpSize, warpSize);
    ATTRIBUTE(MaxPitch, memPitch);
    ATTRIBUTE(MaxRegistersPerBlock, regsPerBlock);
    ATTRIBUTE(ClockRate, clockRate);
    ATTRIBUTE(TextureAlignment, textureAlignment);
    ATTRIBUTE(GpuOverlap, deviceOverlap);
    ATTRIBUTE(MultiProcessorCount, multiProcessorCount);
    ATTRIBUTE(KernelExecTimeout, kernelExecTimeoutEnabled);
    ATTRIBUTE(Integrated, integrated);
    ATTRIBUTE(CanMapHostMemory, canMapHostMemory);
    ATTRIBUTE(ComputeMode, computeMode);
    ATTRIBUTE(MaxTexture1DWidth, maxTexture1D);
    ATTRIBUTE(MaxTexture2DWidth, maxTexture2D[0]);
    ATTRIBUTE(MaxTexture2DHeight, maxTexture2D[1]);
    ATTRIBUTE(MaxTexture3DWidth, maxTexture3D[0]);
    ATTRIBUTE(MaxTexture3DHeight, maxTexture3D[1]);
    ATTRIBUTE(MaxTexture3DDepth, maxTexture3D[2]);
    ATTRIBUTE(MaxTexture2DLayeredWidth, maxTexture2DLayered[0]);
    ATTRIBUTE(MaxTexture2DLayeredHeight, maxTexture2DLayered[1]);
    ATTRIBUTE(MaxTexture2DLayeredLayers, maxTexture2DLayered[2]);
    ATTRIBUTE(SurfaceAlignment, surfaceAlignment);
    ATTRIBUTE(ConcurrentKernels, concurrentKernels);
    ATTRIBUTE(EccEnabled, ECCEnabled);
    ATTRIBUTE(PciBusId, pciBusID);
    ATTRIBUTE(PciDeviceId, pciDeviceID);
    ATTRIBUTE(TccDriver, tccDriver);
    ATTRIBUTE(MemoryClockRate, memoryClockRate);
    ATTRIBUTE(GlobalMemoryBusWidth, memoryBusWidth);
    ATTRIBUTE(L2CacheSize, l2CacheSize);
    ATTRIBUTE(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor);
    ATTRIBUTE(AsyncEngineCount, asyncEngineCount);
    ATTRIBUTE(UnifiedAddressing, unifiedAddressing);
    ATTRIBUTE(PciDomainId, pciDomainID);
    ATTRIBUTE(TexturePitchAlignment, texturePitchAlignment);
    ATTRIBUTE(ComputeCapabilityMajor, major);
    ATTRIBUTE(ComputeCapabilityMinor, minor);
    ATTRIBUTE(StreamPrioritiesSupported, streamPrioritiesSupported);
    ATTRIBUTE(GlobalL1CacheSupported, globalL1CacheSupported);
    ATTRIBUTE(LocalL1CacheSupported, localL1CacheSupported);
    ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor);
    ATTRIBUTE(MaxRegistersPerMultiprocessor, regsPerMultiprocessor);
    ATTRIBUTE(ManagedMemory, managedMemory);
    ATTRIBUTE(IsMultiGpuBoard, isMultiGpuBoard);
    ATTRIBUTE(MultiGpuBoardGroupID, multiGpuBoardGroupID);
    ATTRIBUTE(HostNativeAtomicSupported, hostNativeAtomicSupported);
    ATTRIBUTE(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio);
    ATTRIBUTE(PageableMemoryAccess, pageableMemoryAccess);
    ATTRIBUTE(ConcurrentManagedAccess, concurrentManagedAccess);
    ATTRIBUTE(ComputePreemptionSupported, computePreemptionSupported);
    ATTRIBUTE(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem);
    ATTRIBUTE(CooperativeLaunch, cooperativeLaunch);
    ATTRIBUTE(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch);
    ATTRIBUTE(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin);
    ATTRIBUTE(HostRegisterSupported, hostRegisterSupported);
    ATTRIBUTE(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables);
    ATTRIBUTE(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost);
    ATTRIBUTE(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor);
    ATTRIBUTE(MaxPersistingL2CacheSize, persistingL2CacheMaxSize);
    ATTRIBUTE(MaxAccessPolicyWindowSize, accessPolicyMaxWindowSize);
    ATTRIBUTE(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock);
    ATTRIBUTE(HostRegisterReadOnlySupported, hostRegisterReadOnlySupported);
    ATTRIBUTE(MemoryPoolsSupported, memoryPoolsSupported);
    ATTRIBUTE(MemoryPoolSupportedHandleTypes, memoryPoolSupportedHandleTypes);
    ATTRIBUTE(ClusterLaunch, clusterLaunch);
    ATTRIBUTE(IpcEventSupport, ipcEventSupported);
  }
#undef ATTRIBUTE
  return std::nullopt;
}

}  // namespace softwarp::runtime
