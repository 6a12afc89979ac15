// What nvcc 13 no longer takes, so that no recording can cover it.
// RUN: softwarp run -arch=sm_35 -Xopencc -O2 %s | FileCheck %s
#include <cuda.h>

#include <cstdio>

static_assert(int(CUDA_SUCCESS) == cudaSuccess && int(CUDA_ERROR_ILLEGAL_ADDRESS) == cudaErrorIllegalAddress, "");

__device__ double atomicAdd(double* address, double value) {
  unsigned long long *bits = (unsigned long long*)address, old = *bits, assumed;
  do {
    assumed = old;
    old = atomicCAS(bits, assumed, __double_as_longlong(2 * value + __longlong_as_double(assumed)));
  } while (assumed != old);
  return __longlong_as_double(old);
}

__device__ double __shfl_down(double value, unsigned delta, int width = 32) { return -value; }

template <class T> __device__ T __ldg(const T* address) { return *address + 1; }

__managed__ double total;

__global__ void use() {
  int t = threadIdx.x, sum = t;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  atomicAdd(&total, 1.0);
  if (t % 2 == 0) return;
  unsigned votes = __ballot(t < 8);
  int neighbour = __shfl(t, 3), above = __shfl_down(t, 2), any = __any(t == 4), all = __all(t > 0);
  // CHECK: 496 aa 3 3 0 1 -2.5 2
  if (t == 1) printf("%d %x %d %d %d %d %g %d\n", sum, votes, neighbour, above, any, all, __shfl_down(2.5, 1), __ldg(&t));
}

int main() {
  use<<<1, 32>>>();
  cudaThreadSynchronize();
  // CHECK: total 64
  printf("total %g\n", total);
}
