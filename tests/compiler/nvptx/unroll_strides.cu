// RUN: %{image} && %{ptx} --kernel sum --block 256 --apart | FileCheck %s
// RUN: %{ptx} --kernel rolled --block 256 --apart | FileCheck %s --check-prefix ROLLED

// CHECK-COUNT-8: ld.global.nc
__global__ void sum(float* out, const float* in, int count) {
  float total = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += blockDim.x * gridDim.x) total += in[i];
  atomicAdd(out, total);
}

// ROLLED-COUNT-1: ld.global
// ROLLED-NOT: ld.global
__global__ void rolled(float* out, const float* in, int count) {
#pragma unroll 1
  for (int i = threadIdx.x; i < count; i += gridDim.x) out[i] = in[i];
}
