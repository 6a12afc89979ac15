// RUN: %{image} && %{ptx} --kernel weigh --block 32 | FileCheck %s
// RUN: %{ptx} --kernel leak --block 32 | FileCheck %s --check-prefix LEAK
// RUN: %{ptx} --kernel lookUp --block 32 | FileCheck %s --check-prefix LARGE

__constant__ float weights[8];
__device__ float total;
__device__ const int large[20000] = {1, 2, 3};

// CHECK-DAG: .const {{.*}} softwarp_constants[32]
// CHECK-DAG: .const {{.*}} softwarp_globals
// CHECK: ld.const.b32 {{.*}}[softwarp_constants+12]
// CHECK: st.global
__global__ void weigh() { total = weights[3]; }

// LEAK-NOT: softwarp_constants
// LEAK: [softwarp_globals]
__global__ void leak(const float** out) { *out = weights; }

// LARGE-NOT: ld.const.b32
// LARGE: ld.global
__global__ void lookUp(int* values) { values[threadIdx.x] = large[values[threadIdx.x]]; }
