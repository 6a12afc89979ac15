// RUN: swcc %s -o %t && %t && env SOFTWARP_VARIANT=hot %t

#include <cstdio>

constexpr int kRows = 96;

__global__ void addRows(int* sums, const int* cells, int columns) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  for (int column = 0; column < columns; ++column) sums[row] += cells[row * columns + column];
}

__global__ void addThroughShared(int* sums, const int*, int) {
  __shared__ int staged[32];
  staged[threadIdx.y] = blockDim.x;
  __syncthreads();
  sums[blockIdx.x * 32 + threadIdx.y] += staged[31 - threadIdx.y];
}

__global__ void addAtomically(int* sums, const int*, int) { atomicAdd(&sums[blockIdx.x * 32 + threadIdx.x], 1); }

__global__ void countAtBarrier(int* sums, const int*, int) {
  sums[blockIdx.x * 32 + threadIdx.x] = __syncthreads_count(1);
}

__global__ void vote(int* sums, const int*, int) { sums[blockIdx.x * 32 + threadIdx.y] = __popc(__ballot_sync(~0U, 1)); }

int mismatches(void (*kernel)(int*, const int*, int), dim3 block, int expected) {
  constexpr int kColumns = 50;
  int* sums = nullptr;
  cudaMallocManaged(&sums, kRows * (kColumns + 1) * sizeof *sums);
  for (int i = 0; i < kRows * (kColumns + 1); ++i) sums[i] = i < kRows ? 0 : 2;
  kernel<<<kRows / 32, block>>>(sums, sums + kRows, kColumns);
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  for (int row = 0; row < kRows; ++row) wrong += sums[row] != expected;
  printf("%d for %d: %d wrong\n", sums[0], expected, wrong);
  return wrong != 0;
}

int main() {
  return mismatches(addRows, {32, 8}, 100) + mismatches(addRows, {32, 3, 2}, 100) +
         mismatches(addThroughShared, {7, 32}, 7) + mismatches(addAtomically, {32, 8}, 8) +
         mismatches(countAtBarrier, {32, 8}, 256) + mismatches(vote, {4, 32}, 32);
}
