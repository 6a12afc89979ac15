// RUN: %{image} && %{opt} --kernel guarded --block 16 | FileCheck %s
// RUN: %{opt} --kernel escape --block 16 | FileCheck %s --check-prefix LOOP

// The uniform branch stays a branch; the divergent one is a mask, and a skip when no lane is on.
// CHECK: icmp eq i32 %{{.*}}, 0
// CHECK: bitcast <16 x i1> [[MASK:%[0-9]+]] to i16
// CHECK: @llvm.masked.store.v16i32.p0({{.*}}, <16 x i1> [[MASK]])
__global__ void guarded(int* data, int mode) {
  if (mode == 0) return;
  if (data[threadIdx.x] > 5) data[threadIdx.x + 16] = 1;
}

// Lanes that leave take the counter's value with them; the counter itself stays a scalar.
// LOOP: phi i32
// LOOP: select <16 x i1> %{{.*}}, <16 x i32>
__global__ void escape(float* data, int* out) {
  int steps = 0;
  for (float x = data[threadIdx.x]; x < 100; x *= x) ++steps;
  out[threadIdx.x] = steps;
}
