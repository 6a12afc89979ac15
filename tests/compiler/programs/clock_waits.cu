// RUN: swcc %s -o %t.program && %t.program && env SOFTWARP_ENGINE=threads %t.program
// RUN: %{image} && %{opt} --kernel linger --block 256 --until polling | FileCheck %s
// RUN: %{opt} --kernel measure --block 256 --until polling | FileCheck %s --check-prefix COUNTED

#include <cassert>

constexpr int kThreads = 256;
__managed__ long long waited[kThreads];

// CHECK: call {{.*}}@softwarp.wait.i32(i32 5,
__global__ void linger(long long length) {
  __shared__ long long lengths[kThreads];
  const long long start = clock64();
  while (clock64() - start < length * (1 + threadIdx.x / 100)) {
  }
  lengths[threadIdx.x] = clock64() - start;
  __syncthreads();
  waited[threadIdx.x] = lengths[kThreads - 1 - threadIdx.x];
}

// COUNTED: define
// COUNTED-NOT: @softwarp.wait
__global__ void measure(int count) {
  for (int step = 0; step < count; ++step) waited[threadIdx.x] += clock64();
}

int main() {
  constexpr long long kLength = 1000000;
  linger<<<1, kThreads>>>(kLength);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  for (int thread = 0; thread < kThreads; ++thread)
    assert(waited[kThreads - 1 - thread] >= kLength * (1 + thread / 100));
}
