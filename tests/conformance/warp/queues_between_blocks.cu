// Pipelines of bounded queues whose stages are a few blocks of an ordinary launch, all resident at once on any GPU.
#include "ring.h"

__global__ void pipelines(unsigned* out, Ring* rings, bool downward) {
  unsigned stages = gridDim.x, stage = downward ? stages - 1 - blockIdx.x : blockIdx.x;
  out[blockIdx.x * blockDim.x + threadIdx.x] = runStage(rings + stages * threadIdx.x, stage, stages, threadIdx.x);
}

int main() {
  for (int blocks : {2, 5})
    for (int n : {1, 40})
      for (bool downward : {false, true})
        showResult("digests", blocks * n,
                   [&](unsigned* out) { pipelines<<<blocks, n>>>(out, zeros<Ring>(blocks * n), downward); });
}
