// A kernel that does reach a host function's call fails at that line.
// RUN: swcc %s -o %t 2>&1 | FileCheck %s --check-prefix=BUILD
// RUN: swcc -w -c %s -o %t.o 2>&1 | count 0
// RUN: not swcc -Werror all-warnings -c %s -o %t.o
// RUN: %t 2>&1 | FileCheck %s
#include <cstdio>

int onHost() { return 1; }

// BUILD: host_call_trap.cu:[[@LINE+2]]:{{.*}} warning: a __host__ __device__ function calls a __host__ function
// CHECK: host_call_trap.cu:[[@LINE+1]]
__host__ __device__ int either(int x) { return x > 0 ? onHost() : 0; }

__global__ void use(int x) { printf("%d\n", either(x)); }

int main() {
  use<<<1, 1>>>(1);
  // CHECK: cudaErrorLaunchFailure
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
