// A fair lock admits only the next ticket, so every waiting lane, warp and block must get its turn to run.
#include "../support.h"

struct Guarded {
  unsigned next, serving, entries, sum, outOfTurn;
};

__device__ void update(Guarded* g, unsigned amount) {
  volatile Guarded* v = g;
  unsigned ticket = atomicAdd(&g->next, 1);
  spinUntil([&] { return v->serving == ticket; });
  v->outOfTurn = v->outOfTurn + (v->entries != ticket);
  v->entries = v->entries + 1;
  v->sum = v->sum + amount;
  __threadfence();
  v->serving = ticket + 1;
}

__global__ void inBlock(Guarded* out) {
  __shared__ Guarded g;
  if (threadIdx.x == 0) g = {};
  __syncthreads();
  for (unsigned round = 0; round <= threadIdx.x % 3; round++) update(&g, threadIdx.x + round);
  __syncthreads();
  if (threadIdx.x == 0) *out = g;
}

__global__ void inGrid(Guarded* g) {
  if (threadIdx.x % 16 == 3) update(g, blockIdx.x * 100 + threadIdx.x);
}

// The tickets are fixed in advance, and the last thread goes first.
__global__ void backwards(volatile unsigned* out) {
  unsigned t = threadIdx.x;
  spinUntil([&] { return out[0] == blockDim.x - 1 - t; });
  out[1] = out[1] * 3 + t;
  __threadfence();
  out[0] = blockDim.x - t;
}

int main() {
  for (int n : {5, 32, 70}) {
    showResult("in block", 5, [&](unsigned* out) { inBlock<<<1, n>>>((Guarded*)out); });
    showResult("in grid", 5, [&](unsigned* out) { inGrid<<<6, n>>>((Guarded*)out); });
    showResult("backwards", 2, [&](unsigned* out) { backwards<<<1, n>>>(out); });
  }
}
