// Shuffles three branches deep, in loops whose trip counts differ by group, and in a function called from both arms.
#include "../support.h"

__device__ unsigned rank() { return threadIdx.y * blockDim.x + threadIdx.x; }

// Each lane of the mask takes the value of the next lane in it.
__device__ __noinline__ unsigned rotate(unsigned mask, unsigned value) {
  unsigned above = mask & ~((2u << rank() % 32) - 1);
  return __shfl_sync(mask, value, __ffs(above ? above : mask) - 1);
}

__global__ void branches(unsigned* out, unsigned salt) {
  unsigned t = rank(), key = (t + salt) * 2654435761u >> 20, v = t + 1;
  unsigned outer = __ballot_sync(~0u, key & 1);
  if (key & 1) {
    unsigned middle = __ballot_sync(outer, key & 2) & outer;
    if (key & 2) {
      unsigned inner = __ballot_sync(middle, key & 4) & middle;
      v = key & 4 ? rotate(inner, v) * 3 : rotate(middle & ~inner, v * 5);
      v += __shfl_sync(middle, v, 31 - __clz(middle));
    }
    v ^= rotate(outer, v << 4);
  } else {
    unsigned peers = __match_any_sync(~outer, key % 6);
    for (unsigned round = 0; round < key % 6; round++) v = v * 7 + rotate(peers, v);
  }
  out[t] = v + __shfl_xor_sync(~0u, v, 1);
}

__global__ void loops(unsigned* out, unsigned salt) {
  unsigned t = rank(), quad = t % 32 / 4, v = t;
  for (unsigned i = 0; i < (quad + salt) % 5; i++) {
    if (quad == i) continue;
    for (unsigned j = 0; j <= t / 2 % 2 + i; j++) {
      v = v * 3 + __shfl_xor_sync(3u << (t & 30), v + j, 1);
      if (j == 2 && quad % 2) break;
    }
    v += __shfl_down_sync(15u << 4 * quad, v, 2, 4);
  }
  out[t] = v + __shfl_up_sync(~0u, v, 5);
}

__global__ void cases(unsigned* out, unsigned salt) {
  unsigned t = rank(), way = (t * t / 3 + salt) % 4, v = t, peers = __match_any_sync(~0u, way);
  unsigned firstTwo = __ballot_sync(~0u, way < 2);
  switch (way) {
    case 0:
      v = __reduce_add_sync(peers, v);  // falls through, to meet the lanes that enter below
    case 1:
      v = rotate(firstTwo, v + 100);
      break;
    case 2:
      out[t] = rotate(peers, v) + 1000;
      return;
    default:
      v = __reduce_xor_sync(peers, v * v);
  }
  out[t] = v;
}

int main() {
  for (dim3 block : {dim3(96), dim3(12, 8)})
    for (unsigned salt : {0, 13}) {
      showResult("branches", 96, [&](unsigned* out) { branches<<<1, block>>>(out, salt); });
      showResult("loops", 96, [&](unsigned* out) { loops<<<1, block>>>(out, salt); });
      showResult("cases", 96, [&](unsigned* out) { cases<<<1, block>>>(out, salt); });
    }
}
