// RUN: %{image} && %{opt} --kernel transpose --block 16,16 --apart --fold 2 1000 | FileCheck %s

// The rows of the tile are turned in registers, and whole vectors stored.
// CHECK-NOT: scatter
// CHECK: shufflevector
// CHECK: store <16 x float>
// CHECK-NOT: scatter
__global__ void transpose(float* out, const float* in, int n) {
  const int x = (blockIdx.x * blockDim.x) + threadIdx.x;
  const int y = (blockIdx.y * blockDim.y) + threadIdx.y;
  out[(x * n) + y] = in[(y * n) + x];
}
