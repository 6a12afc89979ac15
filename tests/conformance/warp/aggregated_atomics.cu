// Warp-aggregated atomics: whichever lanes happen to be together elect a leader, and every lane gets its own slot.
#include "../support.h"

__device__ unsigned takeSlot(unsigned* counter, unsigned peers) {
  unsigned lane = threadIdx.x % 32, leader = __ffs(peers) - 1, base = 0;
  if (lane == leader) base = atomicAdd(counter, __popc(peers));
  return __shfl_sync(peers, base, leader) + __popc(peers & ((1u << lane) - 1));
}

// Each kernel counts how often every slot is handed out, after the counters.
__global__ void filter(unsigned* out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned k = 0; k < i % 4; k++) {
    if ((i + k) % 3 == 0)
      atomicAdd(&out[2 + takeSlot(&out[0], __activemask())], 1);
    else if (i % 5)
      atomicAdd(&out[2 + takeSlot(&out[1], __activemask())], 0x100);
  }
}

__global__ void byAddress(unsigned* out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, key = i * i % 7;
  if (i % 11 == 0) return;
  unsigned peers = __match_any_sync(__activemask(), (unsigned long long)&out[key]);
  atomicAdd(&out[7 + takeSlot(&out[key], peers)], 1 << 4 * key);
}

// Without match: the lanes peel off one key at a time, and count in shared memory.
__global__ void byPeeling(unsigned* out) {
  __shared__ unsigned counters[5];
  unsigned t = threadIdx.x, key = (t * t + blockIdx.x) % 5;
  if (t < 5) counters[t] = 0;
  __syncthreads();
  unsigned left = __ballot_sync(~0u, 1), peers;
  while (true) {
    bool mine = key == __shfl_sync(left, key, __ffs(left) - 1);
    peers = __ballot_sync(left, mine) & left;
    if (mine) break;
    left &= ~peers;
  }
  atomicAdd(&out[takeSlot(&counters[key], peers)], 1 << 6 * key);
}

int main() {
  for (int n : {32, 77, 256}) {
    showResult("filter", 4096, [&](unsigned* out) { filter<<<9, n>>>(out); });
    showResult("by address", 4096, [&](unsigned* out) { byAddress<<<9, n>>>(out); });
    showResult("by peeling", 256, [&](unsigned* out) { byPeeling<<<9, n>>>(out); });
  }
}
