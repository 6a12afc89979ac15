// RUN: %{image} && %{opt} --check-addresses --until check-addresses | FileCheck %s

// Only the access through the argument is checked.
// CHECK: icmp uge i64
// CHECK: notail call void %{{[0-9]+}}(ptr @softwarp.block, ptr %out)
// CHECK-NOT: notail call
__global__ void checked(int* out) {
  __shared__ int cell[32];
  *out = cell[threadIdx.x];
}
