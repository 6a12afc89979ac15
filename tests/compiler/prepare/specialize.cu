// RUN: %{image} && %{opt} --block 64,2 --fold 1 7 --until optimize | FileCheck %s
// RUN: %{opt} --until optimize | FileCheck %s --check-prefix GENERAL

// CHECK: store i32 455
// GENERAL-DAG: load i32, ptr getelementptr {{.*}}@softwarp.arguments, i64 8
// GENERAL-DAG: call range(i32 1, 1025) i32 @softwarp.blocksize.x()
__global__ void facts(unsigned* out, unsigned n) { *out = (blockDim.x + blockDim.z + threadIdx.z) * n; }
