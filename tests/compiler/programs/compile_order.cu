// A kernel gets the same code whether or not it is the first that the kernel compiler sees.
// RUN: swcc %s -o %t && env SOFTWARP_LOG=kernels %t 2>&1 | FileCheck %s

// CHECK: steps<0>{{.*}} width [[WIDTHS:[0-9,]+]];
// CHECK: steps<1>{{.*}} width [[WIDTHS]];
template <int>
__global__ void steps(unsigned* out) {
  __shared__ unsigned sums[1024];
  sums[threadIdx.x] = sums[threadIdx.x + 512] = 1;
  for (unsigned stride = 1; stride <= blockDim.x; stride *= 2) {
    __syncthreads();
    const unsigned index = (threadIdx.x + 1) * 2 * stride - 1;
    if (index < 1024) sums[index] += sums[index - stride];
  }
  __syncthreads();
  out[threadIdx.x] = sums[threadIdx.x];
}

int main() {
  unsigned* out = nullptr;
  cudaMalloc(&out, 512 * sizeof *out);
  steps<0><<<1, 512>>>(out);
  steps<1><<<1, 512>>>(out);
  return cudaDeviceSynchronize();
}
