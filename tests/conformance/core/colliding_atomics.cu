// Many lanes hit one address, and use what the atomic returns: each old value is seen exactly once.
#include "../support.h"

struct Counters {
  unsigned up, wrapping, swapped, best;
  unsigned long long wide;
  float real;
  unsigned short halves[2];
};

// Adds the old values up in ways that do not depend on which lane saw which.
__device__ void hammer(Counters* c, unsigned* out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, old = atomicAdd(&c->up, 1);
  atomicAdd(&out[0], old * old);
  old = atomicInc(&c->wrapping, 6);
  atomicAdd(&out[1], old * old);
  atomicAdd(&out[2], atomicExch(&c->swapped, i + 1));
  unsigned long long wide = atomicAdd(&c->wide, 0x60000001ull);
  atomicXor(&out[3], unsigned(wide >> 32) * 77 + unsigned(wide));
  if (i % 3) atomicAdd(&out[4], (unsigned)atomicAdd(&c->real, 2.0f));
  atomicAdd(&out[5], atomicCAS(&c->best, 0, 9) == 0);
  unsigned short *half = &c->halves[i % 2], seen = 0, assumed;
  do seen = atomicCAS(half, assumed = seen, (unsigned short)(seen + i));
  while (seen != assumed);
}

__device__ void collect(const Counters& c, unsigned* out) {
  atomicAdd(&out[2], c.swapped);
  atomicAdd(&out[6], c.halves[0] * 3 + c.halves[1]);
  atomicAdd(&out[7], c.up + c.wrapping + (unsigned)(c.wide >> 30) + (unsigned)c.real);
}

// With `share` 1 the counters are in shared memory, with 0 in global memory, with 2 in either by lane.
__global__ void run(Counters* global, unsigned* out, unsigned share) {
  __shared__ Counters local;
  if (threadIdx.x == 0) local = {};
  __syncthreads();
  hammer(share && threadIdx.x % share == 0 ? &local : global, out);
  __syncthreads();
  if (threadIdx.x == 0) collect(local, out);
}

__global__ void finish(const Counters* global, unsigned* out) { collect(*global, out); }

int main() {
  for (unsigned share : {0, 1, 2})
    for (int n : {45, 128})
      showResult("sums", 8, [&](unsigned* out) {
        Counters* global = zeros<Counters>(1);
        run<<<9, n>>>(global, out, share);
        finish<<<1, 1>>>(global, out);
      });
}
