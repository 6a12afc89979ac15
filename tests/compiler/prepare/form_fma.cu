// RUN: %{image} && %{opt} --until form-fma | FileCheck %s --implicit-check-not contract
// RUN: %{image} -fmad=false && %{opt} --until form-fma | FileCheck %s --check-prefix APART

__device__ float times(float a, float b) { return a * b; }

// CHECK: [[NEGATED:%[0-9]+]] = fneg float %a
// CHECK: @llvm.fma.f32(float [[NEGATED]], float %b, float %c)
// APART-NOT: llvm.fma
__global__ void fuse(float* out, float a, float b, float c) { *out = c - times(a, b); }
