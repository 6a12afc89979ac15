// RUN: %{image} && %{opt} --kernel scale --block 64 --apart --exceeds-cache | FileCheck %s --check-prefix STREAM
// RUN: %{opt} --kernel scale --block 64 --apart | FileCheck %s --check-prefix CACHED
// RUN: %{opt} --kernel scale --block 64 --exceeds-cache | FileCheck %s --check-prefix CACHED
// RUN: %{opt} --kernel publish --block 64 --apart --exceeds-cache | FileCheck %s --check-prefix CACHED
// RUN: %{opt} --kernel stride --block 64 | FileCheck %s --check-prefix PREFETCH

// STREAM: store <16 x float> {{.*}}!nontemporal
// STREAM: fence seq_cst
// CACHED-NOT: nontemporal
__global__ void scale(float* out, const float* in) {
  const int i = (blockIdx.x * blockDim.x) + threadIdx.x;
  out[i] = 2 * in[i];
}

__global__ void publish(float* out, int* done) {
  out[(blockIdx.x * blockDim.x) + threadIdx.x] = 1;
  __threadfence();
  atomicAdd(done, 1);
}

// PREFETCH-COUNT-4: call void @llvm.prefetch
__global__ void stride(float* out, const float* in, int n) {
  float sum = 0;
  for (int i = (blockIdx.x * blockDim.x) + threadIdx.x; i < n; i += blockDim.x * gridDim.x) sum += in[i];
  out[threadIdx.x] = sum;
}
