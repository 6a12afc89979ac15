// RUN: %{image} && %{opt} --until gpu-semantics | FileCheck %s

// CHECK: define {{.*}}(ptr %out, float %f, i32 %a, i32 %b)
__global__ void undefined(int* __restrict__ out, float f, int a, int b) {
  // CHECK: @llvm.fptosi.sat.i32.f32
  out[0] = static_cast<int>(f);
  // CHECK: [[SMALL:%[0-9]+]] = icmp ult i32 %{{.*}}, 32
  // CHECK: select i1 [[SMALL]], i32 %{{.*}}, i32 0
  out[1] = a << b;
  // CHECK: [[SAFE:%[0-9]+]] = select i1 %{{.*}}, i32 1, i32
  // CHECK: sdiv i32 %{{.*}}, [[SAFE]]
  out[2] = a / b;
}
