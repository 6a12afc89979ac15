// A collective's mask may name lanes that have returned or never existed: they are not waited for and do not vote.
#include "../support.h"

__global__ void vote(unsigned* out, unsigned stay) {
  unsigned t = threadIdx.x, lane = t % 32;
  if (!(stay >> lane & 1)) return;
  __syncwarp();
  out += 8 * t;
  out[0] = __ballot_sync(~0u, 1);
  out[1] = __ballot_sync(~0u, t % 3 == 0);
  out[2] = __all_sync(~0u, stay >> lane & 1) + 2 * __any_sync(~0u, lane == 1) + 4 * __uni_sync(~0u, stay >> lane & 1);
  out[3] = __match_any_sync(~0u, t / 4);
  out[4] = __reduce_add_sync(~0u, t + 1);
  out[5] = __reduce_min_sync(~0u, 100 + (int)lane);
  out[6] = __reduce_and_sync(~0u, 0xff00 | t);
  out[7] = __shfl_sync(~0u, t * 7, __ffs(stay) - 1);
}

// Lanes leave one group at a time, after writing what the others must not wait for.
__global__ void dwindle(unsigned* out) {
  unsigned t = threadIdx.x, seen = 0;
  for (unsigned round = 0;; round++) {
    if (round == t * 7 % 5 + 1) {
      out[t] = seen;
      return;
    }
    seen = seen * 31 + __ballot_sync(~0u, 1) + __reduce_max_sync(~0u, t);
  }
}

int main() {
  for (int n : {32, 45, 100}) {
    for (unsigned stay : {1u, 0xffffu, 0x55555555u, 0x80000011u, 0x7fffffffu})
      showResult("vote", 8 * n, [&](unsigned* out) { vote<<<1, n>>>(out, stay); });
    showResult("dwindle", n, [&](unsigned* out) { dwindle<<<1, n>>>(out); });
  }
}
