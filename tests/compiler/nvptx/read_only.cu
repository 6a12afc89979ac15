// RUN: %{image} && %{ptx} --kernel copy --block 32 --apart | FileCheck %s --check-prefix CACHED
// RUN: %{ptx} --kernel count --block 32 --apart | FileCheck %s --check-prefix CACHED
// RUN: %{ptx} --kernel copy --block 32 | FileCheck %s --check-prefix PLAIN
// RUN: %{ptx} --kernel update --block 32 --apart | FileCheck %s --check-prefix PLAIN
// RUN: %{ptx} --kernel await --block 32 --apart | FileCheck %s --check-prefix PLAIN
// RUN: %{ptx} --kernel lock --block 32 --apart | FileCheck %s --check-prefix PLAIN
// RUN: %{ptx} --kernel follow --block 32 --apart | FileCheck %s --check-prefix PLAIN

// CACHED: ld.global.nc
// PLAIN: .entry
// PLAIN-NOT: ld.global.nc
__global__ void copy(float4* out, const float4* in) { out[threadIdx.x] = in[threadIdx.x]; }

__global__ void count(int* bins, const int* in) { atomicAdd(&bins[in[threadIdx.x]], 1); }

__global__ void update(int* values) { values[threadIdx.x] += values[threadIdx.x + 32]; }

// Another kernel, or the host, may write `in` before it raises the flag or lets go of the lock.
__global__ void await(int* out, const int* in, volatile int* flag) {
  while (*flag == 0) {
  }
  out[threadIdx.x] = in[threadIdx.x];
}

__global__ void lock(int* out, const int* in, int* mutex) {
  while (atomicExch(mutex, 1) != 0) {
  }
  out[threadIdx.x] = in[threadIdx.x];
}

__global__ void follow(int** rows, const int* in) { rows[threadIdx.x][0] = in[threadIdx.x]; }
