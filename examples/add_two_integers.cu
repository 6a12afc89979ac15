// The smallest kernel: one thread adds two integers.
#include "check.h"

__global__ void add(int a, int b, int* sum) { *sum = a + b; }

int main() {
  int* deviceSum;
  CHECK(cudaMalloc(&deviceSum, sizeof(int)));

  add<<<1, 1>>>(2, 7, deviceSum);
  CHECK(cudaGetLastError());

  // The copy waits for the kernel.
  int sum;
  CHECK(cudaMemcpy(&sum, deviceSum, sizeof sum, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceSum));

  printf("2 + 7 = %d\n", sum);
  return verdict(sum == 9);
}
