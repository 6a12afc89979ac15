// One pipeline serves every vector width.
// RUN: %{image} && %{opt} --block 256 -S | FileCheck %s --check-prefix AVX512
// RUN: %{avx2} --block 256 -S | FileCheck %s --check-prefix AVX2
// RUN: %{neon} --block 256 -S | FileCheck %s --check-prefix NEON
// RUN: %{neon} --kernel tiled --block 16,16 -S | FileCheck %s --check-prefix NEON
// RUN: %{neon} --kernel warpSum --block 64 -S | FileCheck %s --check-prefix NEON-SUM
// RUN: not softwarp-opt %t/*.image --cpu z80 2>&1 | FileCheck %s --check-prefix UNKNOWN

// AVX512: vfmadd{{[0-9]+}}ps {{.*}}%zmm
// AVX2: vfmadd{{[0-9]+}}ps {{.*}}%ymm
// NEON: gathers: 0
// NEON: fmla v{{[0-9]+}}.4s
// UNKNOWN: SOFTWARP_CPU=z80 is not a CPU name
__global__ void saxpy(float* y, const float* x, float a, int n) {
  const int i = (blockIdx.x * blockDim.x) + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

__global__ void tiled(float* out, const float* in) {
  __shared__ float tile[16][16];
  tile[threadIdx.y][threadIdx.x] = in[(threadIdx.y * 16) + threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 16; ++k) sum += tile[threadIdx.y][k] * tile[k][threadIdx.x];
  out[(threadIdx.y * 16) + threadIdx.x] = sum;
}

// NEON-SUM: fadd v{{[0-9]+}}.4s
__global__ void warpSum(float* data) {
  float sum = data[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  data[threadIdx.x] = sum;
}
