// RUN: swcc %s -o %t && %t

#include <algorithm>
#include <numeric>
#include <vector>

// All threads read one address, yet each keeps a value of its own across the barrier.
__global__ void drawTickets(int* out) {
  __shared__ int lock;
  __shared__ int next;
  if (threadIdx.x == 0) lock = next = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  __threadfence_block();
  const int ticket = next++;
  __threadfence_block();
  atomicExch(&lock, 0);
  __syncthreads();
  out[threadIdx.x] = ticket;
}

int main() {
  constexpr int kThreads = 64;
  int* out = nullptr;
  cudaMallocManaged(&out, kThreads * sizeof *out);
  drawTickets<<<1, kThreads>>>(out);
  cudaDeviceSynchronize();
  std::vector<int> all(kThreads);
  std::iota(all.begin(), all.end(), 0);
  return std::is_permutation(all.begin(), all.end(), out) ? 0 : 1;
}
