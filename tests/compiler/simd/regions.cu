// RUN: %{image} && %{opt} --kernel crossing --block 64 --until cut-regions | FileCheck %s
// RUN: %{opt} --kernel walking --block 64 | FileCheck %s --check-prefix WALK

// The sum is kept by lane in one array, the counter is kept once, and the index is recomputed.
// CHECK: @softwarp.frame.lanes.value.{{[0-9]+}} = external global [256 x i8]
// CHECK-NOT: @softwarp.frame.{{.*}} = external
// CHECK: define void @softwarp.region.1(i32 %0)
// CHECK: @softwarp.lane.x()
// CHECK: define void @softwarp.region.2(i32 %0)
__global__ void crossing(float* data, int n) {
  float sum = data[threadIdx.x];
  for (int i = 0; i < n; ++i) {
    __syncthreads();
    sum += data[threadIdx.x + 1];
    __syncthreads();
    data[threadIdx.x] = sum;
  }
}

// A pointer that advances across barriers is still known to be a run.
// WALK: gathers: 0
// WALK-NOT: masked.gather
__global__ void walking(float* data, int n, int stride) {
  float* mine = data + threadIdx.x;
  for (int i = 0; i < n; ++i, mine += stride) {
    mine[0] += mine[1];
    __syncthreads();
  }
}
