// RUN: %{image} && %{opt} --threads --until convergence | FileCheck %s --check-prefix MEET
// RUN: %{opt} --threads | FileCheck %s --implicit-check-not 'call {{.*}}@softwarp.' --implicit-check-not @cell

__shared__ volatile int cell[32];

// CHECK-LABEL: define internal i32 @_Z5depthi(ptr %thread,
// CHECK: @llvm.stacksave
// CHECK-LABEL: define void @softwarp_entry(ptr %thread)
// CHECK: call i32 @_Z5depthi(ptr %thread,
__device__ int depth(int n) { return n == 0 ? threadIdx.x : depth(n - 1) ^ n; }

// MEET: for.body:
// MEET: @softwarp.wait.i32(i32 6,
// MEET-NEXT: store volatile
// MEET: @softwarp.wait.i32(i32 6,
// MEET-NEXT: br
__global__ void lockstep(int n) {
  for (int i = 0; i < n; ++i) cell[threadIdx.x] = depth(i);
}
