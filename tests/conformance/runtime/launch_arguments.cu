// What launches, streams, events and device settings answer to doubtful arguments.
#include <cstdio>
#include <initializer_list>

#define TRY(call) printf("%s: %s\n", #call, cudaGetErrorName(call))
#define LAUNCH(...) __VA_ARGS__, printf("%s\n", cudaGetErrorName(cudaGetLastError()))

__global__ void plain() {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void tiled(int *out) {
  __shared__ int tile[1024];
  tile[threadIdx.x] = 1;
  __syncthreads();
  if (out) *out = tile[*out];
}
void notAKernel() {}

static void CUDART_CB nothing(cudaStream_t, cudaError_t, void *) {}

int main() {
  LAUNCH(bounded<<<1, 129>>>());
  LAUNCH(plain<<<1, 0>>>());
  LAUNCH(plain<<<1, dim3(32, 32, 2)>>>());
  LAUNCH(plain<<<0x80000000u, 1>>>());
  LAUNCH(tiled<<<1, 1, 44 << 10>>>(nullptr));
  LAUNCH(tiled<<<1, 1, 45 << 10>>>(nullptr));
  cudaFuncAttributes attributes;
  TRY(cudaFuncGetAttributes(&attributes, tiled));
  printf("shared %zu dynamic %d\n", attributes.sharedSizeBytes, attributes.maxDynamicSharedSizeBytes);
  TRY(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  TRY(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 90 << 10));
  TRY(cudaFuncSetAttribute(tiled, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
  cudaGetLastError();
  LAUNCH(tiled<<<1, 1, 90 << 10>>>(nullptr));
  TRY(cudaFuncGetAttributes(&attributes, bounded));
  printf("threads %d\n", attributes.maxThreadsPerBlock);
  TRY(cudaFuncGetAttributes(&attributes, notAKernel));
  TRY(cudaLaunchKernel(notAKernel, 1, 1, nullptr));
  TRY(cudaLaunchKernel((void *)nullptr, 1, 1, nullptr, 0, 0));
  TRY(cudaLaunchCooperativeKernel(plain, 1 << 20, 256, nullptr));

  int value = -1;
  for (int threads : {1, 100, 1024, 1025}) {
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, plain, threads, 0));
    printf("blocks %d\n", value);
  }
  TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, plain, 0, 0));
  TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, plain, 32, 49 << 10));
  printf("blocks %d\n", value);

  cudaStream_t stream;
  cudaEvent_t fresh, recorded;
  unsigned flags;
  float ms;
  TRY(cudaStreamCreateWithFlags(&stream, 2));
  TRY(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, 100));
  cudaStreamGetPriority(stream, &value);
  cudaStreamGetFlags(stream, &flags);
  printf("priority %d flags %u\n", value, flags);
  TRY(cudaStreamDestroy(0));
  TRY(cudaStreamAddCallback(stream, nothing, nullptr, 1));
  TRY(cudaEventCreateWithFlags(&fresh, 64));
  TRY(cudaEventCreateWithFlags(&fresh, cudaEventInterprocess));
  cudaEventCreate(&fresh);
  cudaEventCreate(&recorded);
  cudaEventRecord(recorded);
  cudaEventSynchronize(recorded);
  TRY(cudaEventQuery(fresh));
  TRY(cudaEventSynchronize(fresh));
  TRY(cudaStreamWaitEvent(stream, fresh));
  TRY(cudaStreamWaitEvent(stream, recorded, 8));
  TRY(cudaEventElapsedTime(&ms, fresh, recorded));
  TRY(cudaEventElapsedTime(nullptr, recorded, recorded));
  TRY(cudaEventRecord(nullptr));
  TRY(cudaEventDestroy(nullptr));

  size_t limit;
  cudaDeviceProp properties;
  TRY(cudaGetDeviceCount(nullptr));
  TRY(cudaGetDeviceProperties(&properties, 999));
  TRY(cudaDeviceGetAttribute(&value, (cudaDeviceAttr)9999, 0));
  TRY(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, -1));
  TRY(cudaDeviceGetLimit(&limit, (cudaLimit)99));
  TRY(cudaDeviceSetLimit((cudaLimit)99, 1));
  TRY(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
  for (cudaLimit which : {cudaLimitStackSize, cudaLimitMallocHeapSize, cudaLimitDevRuntimePendingLaunchCount}) {
    cudaDeviceGetLimit(&limit, which);
    printf("limit %zu\n", limit);
  }
  TRY(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  cudaGetDeviceFlags(&flags);
  printf("flags %u\n", flags);
  TRY(cudaSetDeviceFlags(0x1000));
  TRY(cudaDeviceCanAccessPeer(&value, 0, 0));
  printf("peer %d\n", value);
  TRY(cudaDeviceEnablePeerAccess(0, 0));
  TRY(cudaDeviceDisablePeerAccess(0));
  TRY(cudaDeviceSynchronize());
}
