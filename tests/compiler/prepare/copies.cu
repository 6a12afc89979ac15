// RUN: %{image} && %{opt} --until private-copies | FileCheck %s --implicit-check-not 'call void @llvm.mem'

// CHECK-COUNT-4: load i32
// CHECK-COUNT-4: store i32
__global__ void copies(float4* to, const float4* from, int* out) {
  to[threadIdx.x] = from[threadIdx.x];
  int counts[100] = {};
  ++counts[out[0]];
  out[1] = counts[out[2]];
}
