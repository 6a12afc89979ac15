// RUN: %{image} && %{opt} --kernel plain --block 10,7 --until assign-lanes | FileCheck %s --check-prefix PADDED
// RUN: %{opt} --kernel warps --block 10,7 --until assign-lanes | FileCheck %s --check-prefix FLAT
// RUN: %{opt} --kernel warps --block 16,4 --until assign-lanes | FileCheck %s --check-prefix ROWS
// RUN: %{opt} --kernel plain --block 0,1,1 | FileCheck %s --check-prefix GENERAL

// PADDED-DAG: range(i32 0, 16) i32 @softwarp.lane.x()
// PADDED-DAG: range(i32 0, 7) i32 @softwarp.lane.y()
// GENERAL: gathers: 0
// GENERAL: store <16 x i32>
__global__ void plain(unsigned* out) { out[threadIdx.x] = threadIdx.y; }

// Padding would put other threads in a warp, so the block becomes one row.
// FLAT: range(i32 0, 96) i32 @softwarp.lane.x()
// FLAT: urem i32 %{{.*}}, 10
// ROWS-NOT: urem
__global__ void warps(unsigned* out) { out[threadIdx.x] = __ballot_sync(~0U, threadIdx.y); }
