// Only the source lane gives its variable a value before a shuffle; the others pass theirs uninitialized.
#include "../support.h"

__global__ void broadcast(unsigned* out, const unsigned* table, unsigned source) {
  unsigned t = threadIdx.x, lane = t % 32, computed, loaded, pair[2];
  if (lane == source) computed = t * 3 + 1;
  out[t] = __shfl_sync(~0u, computed, source);
  if (lane == 0) loaded = table[t / 32];
  out[t] += __shfl_sync(~0u, loaded, 0) << 8;
  for (unsigned round = 0; round < 3; round++) {
    if (lane == round + source) pair[0] = round + t, pair[1] = table[round];
    __syncthreads();
    out[t] += __shfl_sync(~0u, pair[0] * pair[1], round + source) << 16;
  }
}

// A value that only some lanes have decides a branch whose outcome the other lanes never use.
__global__ void unused(unsigned* out, const unsigned* table, unsigned n) {
  unsigned t = threadIdx.x, value;
  if (t < n) value = table[t % 3] + t;
  unsigned next = __shfl_down_sync(~0u, value, 1);
  bool rises = next > value;
  unsigned votes = __ballot_sync(~0u, rises & (t + 1 < n));
  out[t] = votes;
  if (t + 1 < n) out[t] += rises ? next : value;
}

int main() {
  unsigned* table = upload<unsigned>({11, 5, 7});
  for (unsigned source : {0, 19})
    showResult("broadcast", 96, [&](unsigned* out) { broadcast<<<1, 96>>>(out, table, source); });
  for (unsigned n : {10, 70}) showResult("unused", 96, [&](unsigned* out) { unused<<<1, 96>>>(out, table, n); });
}
