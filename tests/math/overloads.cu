// The headers give nvcc's overloads and result types, and leave room for a program's own definitions.
// RUN: swcc -std=c++11 %s -o %t && %t | FileCheck %s
// RUN: swcc -std=c++20 -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -c %s -o %t.o
#include <cuda_bf16.h>

#include <algorithm>
#include <complex>
#include <cstdio>
#include <type_traits>

#define HAS_TYPE(T, ...) static_assert(std::is_same<decltype(__VA_ARGS__), T>::value, #__VA_ARGS__)

// As in programs that were written for plain C++.
inline float rsqrtf(float) { return 7; }
__host__ __device__ inline long max(long, long) { return 8; }

__device__ double powi(double, int) { return 9; }

#ifdef __CUDA_NO_HALF_OPERATORS__
__device__ half operator+(const half& a, const half& b) { return __hadd(a, b); }
static_assert(!std::is_convertible<half, float>::value, "the program opted out");
#endif

__host__ __device__ void show(float x, int n) {
  using namespace std;
  HAS_TYPE(unsigned, min(n, 2u));
  HAS_TYPE(double, max(x, 2.0));
  HAS_TYPE(int, min(n, n));
  HAS_TYPE(float, rsqrt(x));
  HAS_TYPE(float, std::erf(x));
  HAS_TYPE(double, sqrt(n));
  HAS_TYPE(double, fmax(x, 1.0));
  HAS_TYPE(float, abs(x));
  HAS_TYPE(double, pow(x, n));
  printf("%u %g %g %ld %g %g %g\n", min(-n, 2u), max<double>(n, 2.5), min(NAN, x), max(1L, 2L), pow(x, n),
         std::pow(n, x), std::exp2(n) + std::fmod(n, 2) + std::ldexp(n, 1));
}

__global__ void kernel(float x, int n) { show(x, n); }

int main() {
  // CHECK-COUNT-2: 2 3 2 8 8 9 15
  show(2, 3);
  kernel<<<1, 1>>>(2, 3);
  cudaDeviceSynchronize();
  // CHECK: own 7
  printf("own %g\n", rsqrtf(4));
}
