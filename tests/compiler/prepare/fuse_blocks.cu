// RUN: %{image} && %{opt} --kernel apart --block 8,8 --hot | FileCheck %s
// RUN: %{opt} --kernel apart --block 1 --hot | FileCheck %s
// RUN: %{opt} --kernel apart --block 8,8 | FileCheck %s --check-prefix ALONE
// RUN: %{opt} --kernel sharing --block 8,8 --hot | FileCheck %s --check-prefix ALONE

// CHECK: store <16 x float>
// ALONE-NOT: store <16 x float>
// ALONE: store <8 x float>
__global__ void apart(float* out, int width) { out[(threadIdx.y * width) + (blockIdx.x * blockDim.x) + threadIdx.x] = 1; }

__global__ void sharing(float* out, int width) {
  __shared__ float cell;
  out[(threadIdx.y * width) + (blockIdx.x * blockDim.x) + threadIdx.x] = cell;
}
