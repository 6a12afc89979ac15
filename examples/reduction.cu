// Sums an array in three steps: a tree in shared memory, shuffles within the last warp, and one atomic a block.
#include "check.h"

constexpr int kThreads = 256;

__global__ void sumAll(const int* values, int n, int* total) {
  __shared__ int partial[kThreads];
  int t = threadIdx.x, i = blockIdx.x * kThreads + t;
  partial[t] = i < n ? values[i] : 0;
  __syncthreads();

  for (int half = kThreads / 2; half >= warpSize; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();
  }

  if (t >= warpSize) return;
  int sum = partial[t];
  for (int half = warpSize / 2; half > 0; half /= 2) sum += __shfl_down_sync(0xffffffff, sum, half);
  if (t == 0) atomicAdd(total, sum);
}

int main() {
  const int n = 1000000;
  int *values, *total, expected = 0;
  CHECK(cudaMallocManaged(&values, n * sizeof(int)));
  CHECK(cudaMallocManaged(&total, sizeof(int)));
  for (int i = 0; i < n; i++) expected += values[i] = i % 100;
  *total = 0;

  sumAll<<<(n + kThreads - 1) / kThreads, kThreads>>>(values, n, total);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  printf("The sum of %d values is %d\n", n, *total);
  const bool correct = *total == expected;
  CHECK(cudaFree(values));
  CHECK(cudaFree(total));
  return verdict(correct);
}
