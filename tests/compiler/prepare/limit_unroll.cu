// RUN: %{image} && %{opt} --kernel longCopy --block 32 --until optimize | FileCheck %s --check-prefix ROLLED
// RUN: %{opt} --kernel ownArray --block 32 --until optimize | FileCheck %s --check-prefix REGISTERS

// ROLLED-COUNT-1: store float
// ROLLED-NOT: store float
__global__ void longCopy(float* values) {
#pragma unroll
  for (int i = 0; i < 100; ++i) values[i * 32 + threadIdx.x] = expf(values[i * 32 + threadIdx.x]);
}

// REGISTERS: define
// REGISTERS-NOT: alloca
__global__ void ownArray(float* values) {
  float own[100];
#pragma unroll
  for (int i = 0; i < 100; ++i) own[i] = expf(values[i * 32 + threadIdx.x]);
#pragma unroll
  for (int i = 0; i < 100; ++i) values[i * 32 + threadIdx.x] = own[99 - i];
}
