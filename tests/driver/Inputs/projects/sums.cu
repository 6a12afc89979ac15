#include "sums.h"

#ifdef __CUDACC_RDC__
__device__ int scale(int value);
#else
#include "scale.cu"
#endif

__device__ int total;

__global__ void addUp() { atomicAdd(&total, scale(threadIdx.x)); }

int scaledSum(int count) {
  int sum = 0;
  cudaMemcpyToSymbol(total, &sum, sizeof sum);
  addUp<<<1, count>>>();
  cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  return cudaGetLastError() == cudaSuccess ? sum : -1;
}
