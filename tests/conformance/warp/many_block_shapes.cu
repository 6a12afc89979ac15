// One kernel with collectives, barriers and a private array, launched with more shapes than are worth specializing.
#include "../support.h"

__global__ void survey(unsigned* out) {
  __shared__ unsigned s[1024];
  unsigned n = blockDim.x * blockDim.y * blockDim.z, own[5];
  unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, lane = t % 32;
  unsigned lanes = min(32u, n - (t - lane)), mask = ~0u >> (32 - lanes);
  for (unsigned i = 0; i < 5; i++) own[i] = i * threadIdx.x + threadIdx.y * 7 + threadIdx.z * 31;
  s[t] = __shfl_sync(mask, own[t % 5], (lane + 3) % lanes) + __match_any_sync(mask, threadIdx.y);
  unsigned crowd = __syncthreads_count(threadIdx.x % 2);
  own[s[n - 1 - t] % 5] += __ballot_sync(mask, threadIdx.z % 2) + __reduce_add_sync(mask, threadIdx.x);
  out[t] = out[t] * 3 + own[threadIdx.y % 5] + own[crowd % 5];
}

int main() {
  unsigned* out = zeros<unsigned>(1024);
  for (unsigned z : {1, 2, 7}) {
    for (unsigned y : {1, 3, 4})
      for (unsigned x : {1, 2, 5, 16, 31, 32, 36}) survey<<<1, dim3(x, y, z)>>>(out);
    show("so far", out, 1024);
  }
  for (dim3 block : {dim3(1024), dim3(1, 1024), dim3(1, 16, 64), dim3(1023)}) {
    survey<<<1, block>>>(out);
    show("largest", out, 1024);
  }
}
