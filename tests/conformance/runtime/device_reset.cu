// cudaDeviceReset finishes the work, then returns variables and limits to their first values.
#include <cstdio>

__device__ int counter = 7;

__global__ void bump() { printf("counter %d\n", ++counter); }

int main() {
  for (int round = 0; round < 2; round++) {
    size_t stack;
    cudaDeviceGetLimit(&stack, cudaLimitStackSize);
    printf("stack %zu\n", stack);
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    bump<<<1, 1>>>();
    bump<<<1, 1>>>();
    cudaError_t status = cudaDeviceReset();
    printf("reset: %s\n", cudaGetErrorName(status));
  }
  bump<<<0, 1>>>();
  cudaDeviceReset();
  printf("last error failed: %d\n", cudaGetLastError() != cudaSuccess);
}
