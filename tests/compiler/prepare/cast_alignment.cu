// RUN: %{image} && %{opt} --kernel fixed --gpu 90 --block 32 -S | FileCheck %s --check-prefixes CHECK,FIXED
// RUN: %{opt} --kernel dynamic --gpu 90 --block 32 -S | FileCheck %s

// FIXED: .shared .align 16
// CHECK: st.shared.{{v4.b32|v2.b64}}
// CHECK: ld.shared.{{v4.b32|v2.b64}}
template <class Element>
__global__ void fixed(float4* values, int row) {
  __shared__ Element tile[32][64];
  *(float4*)&tile[threadIdx.x][row] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = reinterpret_cast<float4*>(tile[row] + row)[threadIdx.x];
}
template __global__ void fixed<float>(float4*, int);

__global__ void dynamic(int4* values, int row) {
  extern __shared__ short rows[][72];
  *((int4*)&rows[threadIdx.x][0] + row) = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = *(int4*)&rows[row][8 * threadIdx.x];
}
