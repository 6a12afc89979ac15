// Breadth-first search on a CSR graph with skewed degrees: a launch per level, a thread per frontier vertex.
#include "yardstick.h"

#define UNSEEN (-1)

#if KERNELS
__global__ void seed(GLOBAL int* depth, GLOBAL int* frontier, int source, int vertices) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v < vertices) depth[v] = v == source ? 0 : UNSEEN;
  if (v == 0) frontier[0] = source;
}

__global__ void expand(GLOBAL const int* __restrict__ edgeStart, GLOBAL const int* __restrict__ targets,
                       GLOBAL int* depth, GLOBAL const int* __restrict__ frontier, int frontierSize, GLOBAL int* next,
                       GLOBAL int* nextSize, int level) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= frontierSize) return;
  int v = frontier[i], end = edgeStart[v + 1];
  for (int e = edgeStart[v]; e < end; e++) {
    int w = targets[e];
    if (depth[w] == UNSEEN && atomicCAS(&depth[w], UNSEEN, level) == UNSEEN) next[atomicAdd(nextSize, 1)] = w;
  }
}
#endif

#if HOST
static void reference(const int* edgeStart, const int* targets, int* depth, int* frontier, int* next, int vertices) {
  std::fill_n(depth, vertices, UNSEEN);
  depth[0] = frontier[0] = 0;
  for (int level = 1, size = 1; size > 0; ++level) {
    int nextSize = 0;
#pragma omp parallel
    {
      std::vector<int> found;
#pragma omp for schedule(dynamic, 256) nowait
      for (int i = 0; i < size; ++i)
        for (int e = edgeStart[frontier[i]]; e < edgeStart[frontier[i] + 1]; ++e) {
          const int w = targets[e];
          if (depth[w] == UNSEEN && __sync_bool_compare_and_swap(depth + w, UNSEEN, level)) found.push_back(w);
        }
      std::copy(found.begin(), found.end(), next + __sync_fetch_and_add(&nextSize, int(found.size())));
    }
    std::swap(frontier, next);
    size = nextSize;
  }
}

void workload(Bench& bench) {
  const int vertices = bench.size(150000);
  std::vector<int> starts{0}, picks;
  for (int v = 0; v < vertices; ++v) {
    for (auto left = 3 + 256 / bench.integer(1, 256); left > 0; --left)
      picks.push_back(int(bench.integer(0, vertices - 1)));
    starts.push_back(int(picks.size()));
  }
  const int edges = starts.back();
  auto& edgeStart = bench.input(std::move(starts));
  auto& targets = bench.input(std::move(picks));
  auto& depth = bench.output<int>(vertices);
  Array<int>* queues[] = {&bench.scratch<int>(vertices), &bench.scratch<int>(vertices)};
  auto& nextSize = bench.scratch<int>(1);
  // A scattered access takes a cycle, in which 32 flops would fit.
  bench.measure(
      {4.0 * edges + 20.0 * vertices, 32.0 * (edges + 4.0 * vertices)},
      [&] {
        LAUNCH(seed, ceilDiv(vertices, 256), 256, depth.dev, queues[1]->dev, 0, vertices);
        for (int level = 1, size = 1; size > 0; ++level) {
          nextSize.zero();
          LAUNCH(expand, ceilDiv(size, 256), 256, edgeStart.dev, targets.dev, depth.dev, queues[level % 2]->dev, size,
                 queues[1 - level % 2]->dev, nextSize.dev, level);
          size = nextSize.fetchFirst();
        }
      },
      [&] { reference(edgeStart.host, targets.host, depth.host, queues[0]->host, queues[1]->host, vertices); });
}
#endif
