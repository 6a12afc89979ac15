// Plain shared and global memory handed between lanes with __syncwarp, while other groups run other numbers of rounds.
#include "../support.h"

__device__ unsigned mingle(unsigned* cells, unsigned t, unsigned width) {
  unsigned group = t / width, mask = ~0u >> (32 - width) << (t % 32 & ~(width - 1)), v = t;
  for (unsigned round = 0; round <= group % 4; round++) {
    cells[t] = v;
    __syncwarp(mask);
    v = v * 3 + cells[group * width + (t + round + 1) % width];
    __syncwarp(mask);
    if (t % width == round % width) cells[group * width] = v;
    __syncwarp(mask);
    v ^= cells[group * width] << 3;
    __syncwarp(mask);
  }
  return v;
}

__global__ void exchange(unsigned* out, unsigned width, bool global) {
  __shared__ unsigned s[192];
  unsigned t = threadIdx.y * blockDim.x + threadIdx.x;
  out[t] = mingle(global ? out + 192 : s, t, width);
}

// Each warp takes rows of different lengths from a common counter until none are left.
__global__ void steal(unsigned* out, unsigned rows) {
  unsigned lane = (threadIdx.y * blockDim.x + threadIdx.x) % 32;
  while (true) {
    unsigned row = __shfl_sync(~0u, lane == 0 ? atomicAdd(out, 1) : 0, 0), sum = 0;
    if (row >= rows) break;
    for (unsigned i = lane; i < row * 13 % 90; i += 32) sum += i * row;
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (lane == 0) out[1 + row] += sum;
  }
}

int main() {
  for (dim3 block : {dim3(192), dim3(24, 8)}) {
    for (unsigned width : {2, 8, 32})
      for (bool global : {false, true})
        showResult("exchange", 384, [&](unsigned* out) { exchange<<<1, block>>>(out, width, global); });
    showResult("steal", 201, [&](unsigned* out) { steal<<<5, block>>>(out, 200); });
  }
}
