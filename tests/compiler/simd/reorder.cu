// RUN: %{image} && %{opt} --block 64 --until reorder | FileCheck %s

// Each sum takes both its terms and is stored before the next is loaded.
// CHECK-LABEL: define void @softwarp.region.0(
// CHECK-LABEL: define void @softwarp.region.1(
// CHECK: @llvm.fma
// CHECK-NOT: store
// CHECK: @llvm.fma
// CHECK-NOT: @llvm.fma
// CHECK: store float
__global__ void manySums(float* out, const float* in) {
  __shared__ float factors[2][40];
  float sums[40];
#pragma unroll
  for (int i = 0; i < 40; ++i) sums[i] = in[(i * 64) + threadIdx.x];
  factors[0][threadIdx.x] = in[threadIdx.x];
  __syncthreads();
#pragma unroll
  for (const auto& row : factors) {
#pragma unroll
    for (int i = 0; i < 40; ++i) sums[i] += row[i] * row[0];
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 40; ++i) out[(i * 64) + threadIdx.x] = sums[i];
}
