// RUN: %{image} && %{opt} --kernel rows --block 16,16 | FileCheck %s --check-prefix RUNS
// RUN: %{opt} --kernel rows --block 16,16 --allocation-bits 40 | FileCheck %s --check-prefix TESTED
// RUN: %{opt} --kernel narrow --block 64 | FileCheck %s --check-prefix GATHER
// RUN: %{opt} --kernel fields --block 16 --apart | FileCheck %s --check-prefix FIELDS
// RUN: %{opt} --kernel mirrored --block 16 | FileCheck %s --check-prefix MIRRORED

// This index may wrap. Unless allocations are known to be too small for that, each part tests whether it is a run.
// RUNS-NOT: masked.
// TESTED-DAG: @llvm.masked.scatter
// TESTED-DAG: store <16 x float>
__global__ void rows(float* out, unsigned width, unsigned first) { out[(threadIdx.y * width) + first + threadIdx.x] = 1; }

// GATHER: @llvm.masked.gather
__global__ void narrow(float* out, const float* table, int first) {
  out[threadIdx.x] = table[static_cast<unsigned char>(first + threadIdx.x)];
}

// FIELDS-COUNT-4: load <16 x
// FIELDS-NOT: {{load|gather}}
// FIELDS: store <16 x float>
__global__ void fields(float* out, const float4* in) {
  const float4 point = in[threadIdx.x];
  out[threadIdx.x] = (point.x * point.y) - (point.z * point.w);
}

// MIRRORED: load <16 x float>
// MIRRORED: shufflevector {{.*}}<i32 15, i32 14, i32 13,
__global__ void mirrored(float* out, const float* in, int n) { out[threadIdx.x] = in[n - static_cast<int>(threadIdx.x)]; }
