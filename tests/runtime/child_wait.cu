// Before CUDA 12, a block could wait for the kernels that it had launched.
// RUN: swcc -rdc=true %s -o %t
// RUN: env SOFTWARP_ENGINE=threads %t | FileCheck %s
// RUN: env SOFTWARP_ENGINE=simd %t | FileCheck %s
// CHECK: 121 121 121 cudaSuccess
#include <cstdio>

// The number of nodes in a ternary tree.
__global__ void count(int* results, int depth) {
  int total = 1;
  if (depth > 0) {
    int* below = (int*)malloc(3 * sizeof(int));
    cudaMemsetAsync(below, 0, 3 * sizeof(int));
    count<<<3, 1>>>(below, depth - 1);
    cudaDeviceSynchronize();
    total += below[0] + below[1] + below[2];
    free(below);
  }
  results[blockIdx.x] += total;
}

int main() {
  int* results;
  cudaMallocManaged(&results, 3 * sizeof(int));
  cudaMemset(results, 0, 3 * sizeof(int));
  count<<<3, 1>>>(results, 4);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%d %d %d %s\n", results[0], results[1], results[2], cudaGetErrorName(status));
}
