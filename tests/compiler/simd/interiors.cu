// RUN: %{image} && %{opt} --block 16,16 --until interiors | FileCheck %s
// RUN: %{opt} --kernel firstHalf --block 64 --until interiors | FileCheck %s --check-prefix NONE

// CHECK-LABEL: define void @softwarp.region.0.interior()
// CHECK-NOT: {{icmp|llvm.[su]m}}
// CHECK: ret void
// CHECK-LABEL: define i1 @softwarp.region.0.interior.test()
// CHECK-NOT: @softwarp.lane
// CHECK: ret i1
__global__ void smooth(float* out, const float* in, int width, int height) {
  const int x = (blockIdx.x * blockDim.x) + threadIdx.x;
  const int y = (blockIdx.y * blockDim.y) + threadIdx.y;
  if (x >= width || y >= height) return;
  out[(y * width) + x] = in[(y * width) + max(x - 1, 0)] + in[(y * width) + min(x + 1, width - 1)];
}

// NONE-NOT: .interior(
__global__ void firstHalf(float* out) {
  if (threadIdx.x < 32) out[threadIdx.x] = 1;
}
