// What the generated kernels call, and how each is launched.
#pragma once

#include <cstdio>

__device__ inline unsigned depthOf(unsigned n) { return n == 0 ? threadIdx.x : (depthOf(n - 1) * 3) ^ n; }

template <class Kernel>
void launch(unsigned seed, Kernel kernel, dim3 block, unsigned n) {
  constexpr unsigned kBlocks = 5;
  constexpr unsigned kInputs = 4 * 131072;
  constexpr unsigned kOutputs = (15 * kBlocks * 1024) + 8;
  static unsigned *in, *same, *out;
  if (in == nullptr) {
    cudaMallocManaged(&in, kInputs * sizeof *in);
    cudaMallocManaged(&same, 1024 * sizeof *same);
    cudaMallocManaged(&out, kOutputs * sizeof *out);
    for (unsigned i = 0; i < kInputs; ++i) in[i] = (i * 2654435761U) >> (i % 3 * 11);
  }
  for (unsigned i = 0; i < 1024; ++i) same[i] = seed % 4;
  cudaMemset(out, 0, kOutputs * sizeof *out);
  // `top + t` wraps round in the middle of a vector.
  kernel<<<kBlocks, block>>>(in, same, out, n, seed * 40503U, seed % 7, 0xffffffffU - (seed % 23));
  const cudaError_t status = cudaDeviceSynchronize();
  unsigned long long hash = 0;
  for (unsigned i = 0; i < kOutputs; ++i) hash = (hash ^ out[i]) * 1099511628211ULL;
  printf("%u %016llx %s\n", seed, hash, cudaGetErrorName(status));
  fflush(stdout);
}
