// RUN: %{image} && %{opt} --kernel histogram --block 64 --apart --hot --until combine-atomics | FileCheck %s --check-prefix COMBINED
// RUN: %{opt} --kernel histogram --block 64 --hot --until combine-atomics | FileCheck %s --check-prefix DIRECT
// RUN: %{opt} --kernel ticket --block 64 --apart --hot --until combine-atomics | FileCheck %s --check-prefix DIRECT
// RUN: %{opt} --kernel signal --block 64 --apart --hot --until combine-atomics | FileCheck %s --check-prefix DIRECT

// COMBINED: atomicrmw add {{.*}}!softwarp.combining
// DIRECT: atomicrmw add
// DIRECT-NOT: softwarp.combining
__global__ void histogram(int* bins, const int* in) { atomicAdd(&bins[in[(blockIdx.x * blockDim.x) + threadIdx.x]], 1); }

__global__ void ticket(int* bins, int* out) { out[threadIdx.x] = atomicAdd(&bins[threadIdx.x % 7], 1); }

__global__ void signal(int* bins, int* done) {
  atomicAdd(&bins[threadIdx.x % 7], 1);
  __threadfence();
  atomicAdd(done, 1);
}
