// RUN: %{image} && %{ptx} --kernel fill --block 256 --large-grid | FileCheck %s
// RUN: %{ptx} --kernel fill --block 256 | FileCheck %s --check-prefix SINGLE
// RUN: %{ptx} --kernel stage --block 256 --large-grid | FileCheck %s --check-prefix SINGLE
// RUN: %{ptx} --kernel vote --block 256 --large-grid | FileCheck %s --check-prefix SINGLE

// CHECK: .u32 {{.*}}_param_1
// CHECK-NOT: %nctaid
// CHECK-COUNT-5: st.global
// SINGLE: .entry
// SINGLE-NOT: _param_1
__global__ void fill(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = gridDim.x; }

__global__ void stage(int* out) {
  __shared__ int own[256];
  own[threadIdx.x] = out[blockIdx.x];
  out[blockIdx.x * blockDim.x + threadIdx.x] = own[threadIdx.x ^ 1];
}

__global__ void vote(int* out) { out[blockIdx.x] = __ballot_sync(~0U, out[threadIdx.x]); }
