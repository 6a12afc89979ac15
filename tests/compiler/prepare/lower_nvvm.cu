// RUN: %{image} && %{opt} --until lower-nvvm | FileCheck %s --implicit-check-not 'call {{.*}}@llvm.nvvm'

// CHECK-DAG: call i32 @softwarp.thread.y()
// CHECK-DAG: call i32 @softwarp.wait.i32(i32 2,
// CHECK-DAG: call i32 @softwarp.wait.i32(i32 9,
// CHECK-DAG: fence syncscope("singlethread")
// CHECK-DAG: call i64 @__softwarp_nvvm_read_ptx_sreg_clock64()
__global__ void builtins(long long* out) {
  __syncthreads();
  __threadfence_block();
  *out = __shfl_sync(~0U, threadIdx.y, 3) + clock64();
}
