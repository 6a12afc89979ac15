// Runs a function of one thread on the device and on the host, and counts the threads whose results differ.
#pragma once

#include <cstdio>

struct Thread {
  const int* in;  // aligned to 1024 bytes
  int index;
  int n;  // unknown to the compiler
};

template <int (*Function)(Thread)>
__global__ void evaluate(int* out, const int* in, int n) {
  out[threadIdx.x] = Function({in, static_cast<int>(threadIdx.x), n});
}

template <int (*Function)(Thread)>
int mismatches(const char* name, int n) {
  constexpr int kThreads = 256;
  constexpr int kInputs = 4096;
  int* out = nullptr;
  cudaMallocManaged(&out, (2 * kThreads + kInputs) * sizeof *out);
  int* in = out + kThreads + (-reinterpret_cast<size_t>(out) % 1024 / sizeof *out);
  for (int i = 0; i < kInputs; ++i) in[i] = (i * 7) + 1;
  evaluate<Function><<<1, kThreads>>>(out, in, n);
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  for (int index = 0; index < kThreads; ++index) wrong += out[index] != Function({in, index, n});
  printf("%s: %d wrong\n", name, wrong);
  cudaFree(out);
  return wrong != 0;
}

#define MISMATCHES(function, n) mismatches<function>(#function, n)
