// Barriers and shuffles behind virtual calls and function pointers, whose target differs by block or by warp.
#include "../support.h"

struct Step {
  __device__ virtual unsigned apply(unsigned v, unsigned*) const { return v + 1; }
};

struct Reverse : Step {
  __device__ unsigned apply(unsigned v, unsigned* s) const override {
    s[threadIdx.x] = v;
    __syncthreads();
    v = v * 3 + s[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
    return v;
  }
};

struct Twice : Step {
  const Step* inner;
  __device__ explicit Twice(const Step* inner) : inner(inner) {}
  __device__ unsigned apply(unsigned v, unsigned* s) const override {
    return inner->apply(inner->apply(v, s) + __syncthreads_count(v & 2), s);
  }
};

__global__ void virtuals(unsigned* out, int rounds) {
  __shared__ unsigned s[96];
  Step plain;
  Reverse reverse;
  Twice twice(&reverse), fourTimes(&twice);
  const Step* steps[] = {&plain, &reverse, &twice, &fourTimes};
  unsigned v = threadIdx.x;
  for (int round = 0; round < rounds; round++) v = steps[(blockIdx.x + round) % 4]->apply(v, s);
  out[blockIdx.x * blockDim.x + threadIdx.x] = v;
}

__device__ unsigned neighbour(unsigned v) { return __shfl_xor_sync(~0u, v, 1) * 5; }
__device__ unsigned odd(unsigned v) { return v + __ballot_sync(~0u, v & 1); }
__device__ unsigned crowd(unsigned v) { return v + __syncthreads_count(v % 3); }
__device__ unsigned (*table[])(unsigned) = {neighbour, odd, crowd};

__global__ void pointers(unsigned* out) {
  unsigned t = threadIdx.x;
  out[blockIdx.x * blockDim.x + t] = table[blockIdx.x % 3](table[t / 32 % 2](t * t / 2));
}

int main() {
  cudaDeviceSetLimit(cudaLimitStackSize, 8192);
  for (int n : {32, 96}) {
    showResult("virtuals", 4 * n, [&](unsigned* out) { virtuals<<<4, n>>>(out, 3); });
    showResult("pointers", 4 * n, [&](unsigned* out) { pointers<<<4, n>>>(out); });
  }
}
