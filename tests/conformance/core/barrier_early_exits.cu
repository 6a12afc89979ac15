// Loops with barriers that threads leave at different times: by return from a nested loop, by break, or as a block.
#include "../support.h"

__global__ void returning(unsigned* out) {
  __shared__ unsigned s[160];
  unsigned t = threadIdx.x, v = t;
  for (unsigned i = 0; i < 4; i++)
    for (unsigned j = 0; j <= i; j++) {
      s[t] = v;
      __syncthreads();
      v = v * 3 + s[(t + 37) % blockDim.x];
      out[t] = v += __syncthreads_count(1) << 16;
      if ((t * 7 + t / 32) % 13 == i * 3 + j) return;
    }
}

// The usual mistake: a barrier in a strided loop whose last round is partial.
__global__ void strided(unsigned* out, unsigned n) {
  __shared__ unsigned s[160];
  unsigned t = threadIdx.x, sum = 0;
  for (unsigned i = t; i < n; i += blockDim.x) {
    s[t] = i * i;
    __syncthreads();
    sum += s[t / 2];
    __syncthreads();
  }
  out[t] = sum;
}

__global__ void converging(unsigned* out) {
  __shared__ unsigned s[160], changed;
  unsigned t = threadIdx.x, rounds = 0;
  s[t] = (t + 1) * (blockIdx.x + 3) * 2654435761u >> 24;
  while (true) {
    if (t == 0) changed = 0;
    __syncthreads();
    unsigned least = min(s[t], s[(t + 1) % blockDim.x]);
    if (least != s[t]) changed = 1;
    __syncthreads();
    if (!changed) break;
    s[t] = least;
    if (++rounds == 20 && blockIdx.x == 1) goto done;
    __syncthreads();
    if (rounds % 3) continue;
    out[blockIdx.x * blockDim.x + t] += s[blockDim.x - 1 - t];
  }
  rounds += 1000;
done:
  out[blockIdx.x * blockDim.x + t] += rounds << 16;
}

int main() {
  for (int n : {20, 64, 150}) {
    showResult("returning", n, [&](unsigned* out) { returning<<<1, n>>>(out); });
    showResult("strided", n, [&](unsigned* out) { strided<<<1, n>>>(out, 333); });
    showResult("converging", 3 * n, [&](unsigned* out) { converging<<<3, n>>>(out); });
  }
}
