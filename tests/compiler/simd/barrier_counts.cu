// RUN: %{image} && %{opt} --block 64 --until barrier-counts | FileCheck %s

// CHECK: [[BEFORE:%[0-9]+]] = load i32, ptr @softwarp.frame.votes
// CHECK-NEXT: @softwarp.wait.i32(i32 2,
// CHECK-NEXT: atomicrmw add ptr @softwarp.frame.votes
// CHECK-NEXT: @softwarp.wait.i32(i32 2,
// CHECK: sub i32 %{{[0-9]+}}, [[BEFORE]]
__global__ void vote(int* out) { *out = __syncthreads_count(threadIdx.x % 3); }
