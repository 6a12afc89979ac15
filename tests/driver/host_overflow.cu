// The host's reference overflows just as the kernel does.
// RUN: swcc -O2 -rdc=true %s -o %t
// RUN: env SOFTWARP_LOG=kernels %t 2>&1 | FileCheck %s
// CHECK: kernel square(int*);
// CHECK: all 131072 agree
#include <cstdio>

constexpr int kCount = 1 << 17;

static __global__ void square(int* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = i * i;
}

int main() {
  int* values;
  cudaMallocManaged(&values, kCount * sizeof(int));
  square<<<kCount / 256, 256>>>(values);
  cudaDeviceSynchronize();
  for (int i = 0; i < kCount; i++) {
    if (values[i] != i * i) return printf("%d differs\n", i), 1;
  }
  printf("all %d agree\n", kCount);
}
