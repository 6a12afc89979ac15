// RUN: %{image} && %{opt} --kernel multiply --gpu 90 --block 32 -S | FileCheck %s --implicit-check-not shfl
// RUN: %{opt} --kernel multiply --gpu 75 --block 32 -S | FileCheck %s --check-prefix OLD --implicit-check-not mma.sync
// RUN: %{opt} --kernel pairs --gpu 90 --block 32 -S | FileCheck %s --check-prefix PAIRS --implicit-check-not selp
// RUN: %{opt} --kernel pairs --gpu 80 -S | FileCheck %s --check-prefix AMPERE --implicit-check-not add.rn.bf16
// RUN: swcc -ptx %s -o %t.ptx && FileCheck %s --check-prefix AMPERE --implicit-check-not gpu_architecture < %t.ptx

#include <mma.h>

using namespace nvcuda::wmma;

// CHECK-COUNT-2: mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
// CHECK: st.global.v2
// OLD: shfl.sync
__global__ void multiply(float* product, const half* left, const half* right) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 0);
  load_matrix_sync(a, left, 16);
  load_matrix_sync(b, right, 16);
  mma_sync(sums, a, b, sums);
  store_matrix_sync(product, sums, 16, mem_row_major);
}

// PAIRS: cvt.rn.f16x2.f32
// PAIRS: fma.rn.f16x2
// PAIRS: atom.add.noftz.f16x2
// PAIRS: add.rn.bf16x2
// AMPERE: cvt.rn.bf16.f32
__global__ void pairs(half2* halves, nv_bfloat162* others, float2 factors) {
  atomicAdd(halves, __hfma2(halves[1], __float22half2_rn(factors), halves[2]));
  others[0] += others[1];
}
