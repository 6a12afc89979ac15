// A hand-made barrier across a few blocks of an ordinary launch; shared memory and registers live across it.
#include "../support.h"

__device__ void gridBarrier(unsigned* arrived, unsigned& goal) {
  goal += gridDim.x;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    spinUntil([&] { return atomicAdd(arrived, 0) >= goal; });
  }
  __syncthreads();
}

__global__ void relax(volatile unsigned* cells, unsigned* arrived, int rounds) {
  __shared__ unsigned own[96];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t, n = gridDim.x * blockDim.x, goal = 0, value = i;
  own[t] = i * i;
  for (int round = 0; round < rounds; round++) {
    cells[i] = value;
    gridBarrier(arrived, goal);
    value = value * 3 + cells[(i + blockDim.x + round) % n] + own[blockDim.x - 1 - t];
    gridBarrier(arrived, goal);
  }
  cells[i] = value;
}

int main() {
  for (int blocks : {1, 2, 3, 8})
    for (int n : {1, 96})
      showResult("cells", blocks * n, [&](unsigned* out) { relax<<<blocks, n>>>(out, zeros<unsigned>(1), 5); });
}
