#include <cstdio>

#ifndef STEP
#define STEP 1
#endif

__global__ void increment(int* value) { *value += STEP; }

int main() {
  int* value;
  cudaMallocManaged(&value, sizeof *value);
  *value = 41;
  increment<<<1, 1>>>(value);
  const cudaError_t status = cudaGetLastError();
  cudaDeviceSynchronize();
  printf("%d %s\n", *value, cudaGetErrorName(status));
}
