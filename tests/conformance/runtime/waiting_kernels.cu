// Kernels that wait: for a kernel of another stream, and for all the blocks that fit on the device.
#include <cstdio>

__device__ bool waitFor(volatile int *flag, int value) {
  long long deadline = clock64() + 8000000000;
  while (*flag < value)
    if (clock64() > deadline) return false;
  return true;
}

// Stage k goes on after stage k + 1, which is launched later.
__global__ void stage(int *turn, int myTurn, int *late) {
  if (!waitFor(turn, myTurn * gridDim.x)) atomicAdd(late, 1);
  atomicAdd(turn, 1);
}

__global__ void meet(int *arrived, int *late) {
  for (int round = 1; round <= 3; round++) {
    if (threadIdx.x == 0) {
      atomicAdd(arrived, 1);
      if (!waitFor(arrived, round * gridDim.x)) atomicAdd(late, 1);
    }
    __syncthreads();
  }
}

int main() {
  const int stages = 4;
  int *data, host[3], processors, perProcessor;
  cudaMalloc(&data, sizeof host);
  cudaMemset(data, 0, sizeof host);
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perProcessor, meet, 64, 0);
  meet<<<processors * perProcessor, 64>>>(data + 1, data + 2);
  cudaStream_t streams[stages];
  for (cudaStream_t &stream : streams) cudaStreamCreate(&stream);
  for (int k = 0; k < stages; k++) stage<<<3, 1, 0, streams[k]>>>(data, stages - 1 - k, data + 2);
  cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
  printf("turns %d, all met %d, gave up %d\n", host[0], host[1] == 3 * processors * perProcessor, host[2]);
}
