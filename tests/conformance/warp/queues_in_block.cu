// Pipelines of bounded queues in shared memory, whose stages are lanes of one warp or of different warps.
#include "ring.h"

// Threads `spacing` apart form a pipeline of four stages, upward or downward.
__global__ void pipelines(unsigned* out, unsigned spacing, bool downward) {
  __shared__ Ring rings[128];
  unsigned t = threadIdx.x, place = t / spacing % 4, pipeline = t / (4 * spacing) * spacing + t % spacing;
  rings[t].written = 0;
  rings[t].read = 0;
  __syncthreads();
  out[t] = runStage(rings + 4 * pipeline, downward ? 3 - place : place, 4, pipeline);
}

int main() {
  for (unsigned spacing : {1, 8, 32})
    for (bool downward : {false, true})
      showResult("digests", 128, [&](unsigned* out) { pipelines<<<1, 128>>>(out, spacing, downward); });
}
