// After a kernel's bad access, calls that need the device fail and mere queries do not.
#include <cstdio>

#define TRY(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void store(int *to) { *to = 1; }

static void CUDART_CB report(cudaStream_t, cudaError_t status, void *) { printf("callback: %s\n", cudaGetErrorName(status)); }

int main() {
  int *data, value;
  cudaEvent_t event;
  cudaStream_t stream;
  cudaDeviceProp properties;
  cudaMalloc(&data, sizeof(int));
  cudaEventCreate(&event);
  store<<<1, 1>>>(nullptr);
  TRY(cudaMemcpy(&value, data, sizeof value, cudaMemcpyDeviceToHost));
  TRY(cudaGetLastError());
  TRY(cudaGetLastError());
  TRY(cudaPeekAtLastError());
  TRY(cudaGetDeviceCount(&value));
  TRY(cudaGetDevice(&value));
  TRY(cudaSetDevice(0));
  TRY(cudaGetDeviceProperties(&properties, 0));
  TRY(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0));
  TRY(cudaStreamCreate(&stream));
  TRY(cudaStreamQuery(0));
  TRY(cudaStreamAddCallback(0, report, nullptr, 0));
  TRY(cudaEventRecord(event));
  TRY(cudaEventDestroy(event));
  TRY(cudaFree(data));
  TRY(cudaDeviceReset());
}
