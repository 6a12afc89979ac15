// RUN: %{image} && %{opt} --block 64 --until cut-regions | FileCheck %s

#include <cassert>

// A failed assert ends the block, so the barrier after it is still one that all threads reach: no lane needs a state.
// CHECK-NOT: @softwarp.frame.lanes.state
// CHECK: define void @softwarp.region.1(
// CHECK-NOT: unreachable
__global__ void asserts(int* data, int n) {
  for (int i = 0; i < n; ++i) {
    assert(data[threadIdx.x] >= 0);
    __syncthreads();
    data[threadIdx.x + 1] = i;
  }
}
