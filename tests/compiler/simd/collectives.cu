// RUN: %{image} && %{opt} --block 32 | FileCheck %s --implicit-check-not 'call {{.*}}@softwarp.wait'

// CHECK: shufflevector <16 x i32> %{{.*}}, <16 x i32> poison, <16 x i32> <i32 1, i32 0, i32 3, i32 2,
// CHECK: bitcast <16 x i1> %{{.*}} to i16
// CHECK: @llvm.vector.reduce.add.v16i32
__global__ void collect(int* data) {
  const int neighbour = __shfl_xor_sync(~0U, data[threadIdx.x], 1);
  data[threadIdx.x] = __ballot_sync(~0U, neighbour > 3) + __reduce_add_sync(~0U, neighbour);
}
