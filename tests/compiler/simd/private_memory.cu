// RUN: %{image} && %{opt} --kernel alike --block 64 | FileCheck %s --check-prefix INTERLEAVED
// RUN: %{opt} --kernel punned --block 64 | FileCheck %s --check-prefix APART

// INTERLEAVED: gathers: 0
// INTERLEAVED: load <16 x float>
__global__ void alike(float* out, int n) {
  float history[64];
  for (int i = 0; i < n; ++i) history[i] = out[(i * 64) + threadIdx.x];
  out[threadIdx.x] = history[n / 2];
}

// APART-NOT: gathers: 0
__global__ void punned(float* out, int n) {
  float history[64];
  for (int i = 0; i < n; ++i) history[i] = out[(i * 64) + threadIdx.x];
  out[threadIdx.x] = reinterpret_cast<char*>(history)[n];
}
