// RUN: swcc -G %s -o %t
// RUN: env SOFTWARP_THREADS=1 gdb -nx -batch -ex 'tbreak gdb.cu:21' -ex run \
// RUN:   -ex 'tbreak gdb.cu:21 if threadIdx.x == 3 && blockIdx.x == 1' -ex continue \
// RUN:   -ex 'print threadIdx' -ex 'print blockIdx.x' -ex 'print index' -ex 'print staged[0]' -ex 'print bias' \
// RUN:   -ex step -ex next -ex 'print doubled' -ex backtrace -ex 'catch syscall exit_group' -ex continue %t 2>&1 | FileCheck %s

#include <cstdio>

__device__ int bias = 5;

__device__ int twice(int value) {
  const int doubled = 2 * value;
  return doubled;
}

__global__ void mirror(int* total) {
  __shared__ int staged[64];
  const int index = (blockIdx.x * blockDim.x) + threadIdx.x;
  staged[threadIdx.x] = index;
  __syncthreads();
  const int mirrored = twice(staged[63 - threadIdx.x]);
  atomicAdd(total, mirrored + bias);
}

int main() {
  int* total = nullptr;
  cudaMallocManaged(&total, sizeof *total);
  *total = 0;
  mirror<<<2, 64>>>(total);
  cudaDeviceSynchronize();
  printf("total %d\n", *total);
}

// CHECK: $1 = {x = 3, y = 0, z = 0}
// CHECK-NEXT: $2 = 1
// CHECK-NEXT: $3 = 67
// CHECK-NEXT: $4 = 64
// CHECK-NEXT: $5 = 5
// CHECK: twice (value=124) at
// CHECK: $6 = 248
// CHECK: #1 {{.*}} in mirror (total=
// CHECK: total 16896
