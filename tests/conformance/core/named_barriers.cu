// Named barriers: for the whole block, met from different branches, and for teams of warps with a thread count.
#include "../support.h"

__global__ void wholeBlock(unsigned* out, unsigned id) {
  __shared__ unsigned s[128];
  unsigned t = threadIdx.x;
  s[t] = t * t;
  __barrier_sync(id);
  unsigned v = s[127 - t];
  __barrier_sync(3);
  if (t % 3) {
    s[t] = v + 1;
    __barrier_sync(15);
    out[t] = s[(t + 40) % 128];
  } else {
    s[t] = v * 2;
    __barrier_sync(15);
    out[t] = ~s[(t + 70) % 128];
  }
}

// Each pair of warps has a barrier of its own, and passes it a different number of times.
__global__ void teams(unsigned* out) {
  __shared__ unsigned s[192];
  unsigned t = threadIdx.x, team = t / 64, v = t;
  for (unsigned round = 0; round <= 2 * team; round++) {
    s[t] = v;
    __barrier_sync_count(team + 1, 64);
    v = v * 3 + s[t ^ 33];
    __barrier_sync_count(team + 1, 64);
  }
  s[t] = v;
  __syncthreads();
  out[t] = s[191 - t];
}

// The last warp feeds the first, while the one between them has left.
__global__ void roles(unsigned* out) {
  __shared__ unsigned slot[32];
  unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (warp == 2) {
    for (unsigned row = 0; row < 5; row++) {
      slot[lane] = row * lane + 1;
      __barrier_sync_count(1, 64);
      __barrier_sync_count(2, 64);
    }
  } else if (warp == 0) {
    for (unsigned row = 0; row < 5; row++) {
      __barrier_sync_count(1, 64);
      out[lane] = out[lane] * 7 + slot[31 - lane];
      __barrier_sync_count(2, 64);
    }
  }
}

int main() {
  for (unsigned id : {0, 7}) showResult("whole block", 128, [&](unsigned* out) { wholeBlock<<<1, 128>>>(out, id); });
  showResult("teams", 192, [](unsigned* out) { teams<<<1, 192>>>(out); });
  showResult("roles", 32, [](unsigned* out) { roles<<<1, 96>>>(out); });
}
