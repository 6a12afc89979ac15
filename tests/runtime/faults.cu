// A kernel's fault gives the sticky error and one line with kernel, block and source line, and the process lives.
// RUN: swcc %s -o %t
// DEFINE: %{case} =
// DEFINE: %{check} = \
// DEFINE:   env SOFTWARP_ENGINE=threads %t %{case} 2>&1 | FileCheck %s --check-prefixes=%{case},ALL --implicit-check-not=softwarp: && \
// DEFINE:   env SOFTWARP_ENGINE=simd %t %{case} 2>&1 | FileCheck %s --check-prefixes=%{case},ALL --implicit-check-not=softwarp:
#include <cassert>
#include <cstdio>
#include <string>

// REDEFINE: %{case} = NULL
// RUN: %{check}
// NULL: softwarp: {{.*}}faults.cu:[[# @LINE + 11]]: kernel store(int*, int), block (2, 0, 0){{.*}}: illegal address 0x{{.*}} (a null pointer)
// NULL: cudaErrorIllegalAddress
// REDEFINE: %{case} = FAR
// RUN: %{check}
// FAR: softwarp: {{.*}}faults.cu:[[# @LINE + 7]]: kernel store(int*, int), block (2, 0, 0){{.*}} (out of bounds)
// FAR: cudaErrorIllegalAddress
// REDEFINE: %{case} = HOST
// RUN: %{check}
// HOST: softwarp: {{.*}}faults.cu:[[# @LINE + 3]]: kernel store(int*, int), block (2, 0, 0){{.*}} (not device memory)
// HOST: cudaErrorIllegalAddress
__global__ void store(int* to, int offset) {
  if (blockIdx.x == 2) to[offset + (int)threadIdx.x] = 1;
}

// REDEFINE: %{case} = SHARED
// RUN: %{check}
// SHARED: softwarp: {{.*}}faults.cu:[[# @LINE + 4]]: kernel tile(int*, int), block ({{.*}} (out of bounds)
// SHARED: cudaErrorIllegalAddress
__global__ void tile(int* out, int offset) {
  __shared__ int values[64];
  values[threadIdx.x + offset] = 1;
  __syncthreads();
  out[threadIdx.x] = values[63 - threadIdx.x];
}

// REDEFINE: %{case} = STACK
// RUN: %{check}
// STACK: softwarp: {{.*}}faults.cu:[[# @LINE + 2]]: kernel recurse(int*), block ({{.*}}: stack overflow
// STACK: cudaErrorIllegalAddress
__device__ int descend(volatile int* above) {
  volatile int here = *above + 1;
  return here == 0 ? 0 : descend(&here) + here;
}

__global__ void recurse(int* out) { *out = descend(out); }

// REDEFINE: %{case} = TRAP
// RUN: %{check}
// TRAP: softwarp: {{.*}}faults.cu:[[# @LINE + 4]]: kernel giveUp(int volatile*), block (3, 0, 0){{.*}}: trap
// TRAP: cudaErrorLaunchFailure
__global__ void giveUp(volatile int* never) {
  // The other blocks would wait for ever.
  if (blockIdx.x == 3) __trap();
  while (*never == 0) {}
}

// REDEFINE: %{case} = ASSERT
// RUN: %{check}
// ASSERT: faults.cu:[[# @LINE + 2]]: void insist(): block: [1,0,0], thread: [40,0,0] Assertion `{{.*}} != 104` failed. (kernel insist())
// ASSERT: cudaErrorAssert
__global__ void insist() { assert(blockIdx.x * blockDim.x + threadIdx.x != 104); }

// REDEFINE: %{case} = FREE
// RUN: %{check}
// FREE: softwarp: {{.*}}faults.cu:[[# @LINE + 2]]: kernel discard(int*), block ({{.*}}: free of memory that is not a live block
// FREE: cudaErrorIllegalAddress
__global__ void discard(int* memory) { free(memory); }

// ALL-NEXT: host memory 0
// ALL-NEXT: after a reset: cudaSuccess 1
int main(int, char** arguments) {
  const std::string name = arguments[1];
  int *data, host[64] = {};
  cudaMalloc(&data, sizeof host);
  cudaMemset(data, 0, sizeof host);
  if (name == "NULL") store<<<4, 64>>>(nullptr, 4);
  if (name == "FAR") store<<<4, 64>>>(data, -2000000000);
  if (name == "HOST") store<<<4, 64>>>(host, 0);
  if (name == "SHARED") tile<<<4, 64>>>(data, 1 << 30);
  if (name == "STACK") recurse<<<4, 64>>>(data);
  if (name == "TRAP") giveUp<<<4, 64>>>(data);
  if (name == "ASSERT") insist<<<4, 64>>>();
  if (name == "FREE") discard<<<4, 64>>>(data);
  printf("%s\nhost memory %d\n", cudaGetErrorName(cudaDeviceSynchronize()), host[0]);

  cudaDeviceReset();
  cudaMalloc(&data, sizeof host);
  store<<<4, 64>>>(data, 0);
  const cudaError_t status = cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
  printf("after a reset: %s %d\n", cudaGetErrorName(status), host[63]);
}
