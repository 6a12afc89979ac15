// Runs one conversion over many inputs, on the device and on the host.
#pragma once

#include <cuda_fp8.h>

#include <cstdio>
#include <cstring>

typedef unsigned long long Word;

template <class To, class From> __host__ __device__ To cast(From from) {
  To to = {};
  memcpy((void *)&to, &from, sizeof from < sizeof to ? sizeof from : sizeof to);
  return to;
}

// Every value of 16 bits, or of a wider type's upper 16 with what follows them at zero, just above, or just below.
// NaNs become zero: they are shown one by one.
constexpr int kInputs = 3 << 16;
template <class T> __host__ __device__ T input(int i);
template <> __host__ __device__ inline __half input(int i) { return cast<__half>((i & 0x7fff) > 0x7c00 ? 0 : i); }
template <> __host__ __device__ inline __nv_bfloat16 input(int i) { return cast<__nv_bfloat16>((i & 0x7fff) > 0x7f80 ? 0 : i); }
template <> __host__ __device__ inline float input(int i) {
  const unsigned bits = (unsigned(i) << 16) + (i >> 16) % 3 - 1;
  return cast<float>((bits & 0x7fffffff) > 0x7f800000 ? 0 : bits);
}
template <> __host__ __device__ inline double input(int i) {
  const Word bits = (Word(i) << 48) + (i >> 16) % 3 - 1;
  return cast<double>(bits << 1 > 0x7ffull << 53 ? 0 : bits);
}

template <class F> __global__ void evaluate(Word *out, F f) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = f(i);
}

// Prints the results if they are few, or else a hash.
inline void print(const Word *results, int n) {
  Word hash = 1;
  for (int i = 0; i < n; i++) hash = (hash ^ hash >> 32 ^ results[i]) * 1099511628211ull;
  if (n > 16) printf(" %016llx", hash);
  for (int i = 0; i < n && n <= 16; i++) printf(" %llx", results[i]);
}

template <class F> void sweep(const char *name, int n, F f) {
  Word *results;
  cudaMallocManaged(&results, n * sizeof(Word));
  evaluate<<<(n + 255) / 256, n < 256 ? n : 256>>>(results, f);
  printf("%s: error %d, device", name, (int)cudaDeviceSynchronize());
  print(results, n);
  for (int i = 0; i < n; i++) results[i] = f(i);
  printf(", host");
  print(results, n);
  printf("\n");
  cudaFree(results);
}

#define SWEEP(n, ...) sweep(#__VA_ARGS__, n, [] __host__ __device__(int i) { return cast<Word>(__VA_ARGS__); })

// Quiet and signalling NaNs of both signs, and the infinities.
__host__ __device__ inline Word special(int i, int width, int fraction) {
  const Word payloads[] = {1ull << (fraction - 1), 1, 3ull << (fraction - 2), 0};
  return Word(i & 1) << (width - 1) | ((1ull << (width - 1 - fraction)) - 1) << fraction | payloads[i / 2 % 4];
}

template <class T> __host__ __device__ T ofCode(unsigned code) { return cast<T>(code); }
