// Barriers and shuffles inside recursive functions, before and after the call, with values live at every depth.
#include "../support.h"

__device__ __noinline__ void exclusiveScan(unsigned* s, unsigned n) {
  unsigned t = threadIdx.x;
  if (n == 1) {
    if (t == 0) s[0] = 0;
  } else {
    unsigned left = t < n / 2 ? s[2 * t] : 0;
    if (t < n / 2) s[n + t] = left + s[2 * t + 1];
    __syncthreads();
    exclusiveScan(s + n, n / 2);
    if (t < n / 2) s[2 * t] = s[n + t], s[2 * t + 1] = s[n + t] + left;
  }
  __syncthreads();
}

__global__ void scan(unsigned* out) {
  __shared__ unsigned s[256];
  s[threadIdx.x] = threadIdx.x % 5 + blockIdx.x;
  __syncthreads();
  exclusiveScan(s, blockDim.x);
  out[blockIdx.x * blockDim.x + threadIdx.x] = s[threadIdx.x];
}

__device__ unsigned byBlock(unsigned v, int depth);

__device__ __noinline__ unsigned byWarp(unsigned v, int depth) {
  return depth == 0 ? v : __shfl_xor_sync(~0u, byBlock(v + 1, depth - 1), depth) + 3 * byBlock(v * 2, depth - 1);
}

__device__ __noinline__ unsigned byBlock(unsigned v, int depth) {
  __shared__ unsigned s[128];
  s[threadIdx.x] = v;
  __syncthreads();
  unsigned other = s[(threadIdx.x + 33) % blockDim.x];
  return __syncthreads_count(v & 1) + (byWarp(other, depth) ^ v);
}

__global__ void mutual(unsigned* out) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = byWarp(threadIdx.x, blockIdx.x + 2);
}

int main() {
  cudaDeviceSetLimit(cudaLimitStackSize, 8192);
  for (int n : {32, 128}) {
    showResult("scan", 3 * n, [&](unsigned* out) { scan<<<3, n>>>(out); });
    showResult("mutual", 3 * n, [&](unsigned* out) { mutual<<<3, n>>>(out); });
  }
}
