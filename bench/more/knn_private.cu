// Brute-force nearest neighbours in blocks of 100 threads; each query keeps its best in a sorted private array.
#include "yardstick.h"

#define DIMS 16
#define NEAREST 8
#define THREADS 100

#if KERNELS
__global__ void findNearest(GLOBAL const float* __restrict__ queries, GLOBAL const float* __restrict__ points,
                            GLOBAL int* __restrict__ nearest, int queryCount, int pointCount) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= queryCount) return;
  float query[DIMS], best[NEAREST];
  int bestIndex[NEAREST];
  for (int d = 0; d < DIMS; d++) query[d] = queries[d * queryCount + i];
  for (int k = 0; k < NEAREST; k++) {
    best[k] = INFINITY;
    bestIndex[k] = -1;
  }
  for (int p = 0; p < pointCount; p++) {
    float squared = 0.0f;
    for (int d = 0; d < DIMS; d++) {
      float difference = query[d] - points[d * pointCount + p];
      squared += difference * difference;
    }
    if (squared < best[NEAREST - 1]) {
      int k = NEAREST - 1;
      for (; k > 0 && best[k - 1] > squared; k--) {
        best[k] = best[k - 1];
        bestIndex[k] = bestIndex[k - 1];
      }
      best[k] = squared;
      bestIndex[k] = p;
    }
  }
  for (int k = 0; k < NEAREST; k++) nearest[k * queryCount + i] = bestIndex[k];
}
#endif

#if HOST
static void reference(const float* queries, const float* points, int* nearest, int queryCount, int pointCount) {
#pragma omp parallel
  {
    std::vector<float> squared(pointCount);
#pragma omp for
    for (int i = 0; i < queryCount; ++i) {
#pragma omp simd
      for (int p = 0; p < pointCount; ++p) {
        float sum = 0;
        for (int d = 0; d < DIMS; ++d) {
          const float difference = queries[d * queryCount + i] - points[d * pointCount + p];
          sum += difference * difference;
        }
        squared[p] = sum;
      }
      std::pair<float, int> best[NEAREST];
      std::fill_n(best, NEAREST, std::pair(INFINITY, -1));
      for (int p = 0; p < pointCount; ++p) {
        if (squared[p] >= best[NEAREST - 1].first) continue;
        int k = NEAREST - 1;
        for (; k > 0 && best[k - 1].first > squared[p]; --k) best[k] = best[k - 1];
        best[k] = {squared[p], p};
      }
      for (int k = 0; k < NEAREST; ++k) nearest[k * queryCount + i] = best[k].second;
    }
  }
}

void workload(Bench& bench) {
  const int queryCount = bench.size(2000, 2), pointCount = bench.size(1500, 2);
  // Whole coordinates make every distance exact, so that all contestants rank alike.
  auto& queries = bench.input(bench.integers<float>(DIMS * queryCount, 0, 255));
  auto& points = bench.input(bench.integers<float>(DIMS * pointCount, 0, 255));
  auto& nearest = bench.output<int>(NEAREST * queryCount);
  const int blocks = ceilDiv(queryCount, THREADS);
  bench.measure(
      {4.0 * DIMS * (queryCount + pointCount) + 4.0 * NEAREST * queryCount, (3.0 * DIMS + 1) * queryCount * pointCount},
      [&] { LAUNCH(findNearest, blocks, THREADS, queries.dev, points.dev, nearest.dev, queryCount, pointCount); },
      [&] { reference(queries.host, points.host, nearest.host, queryCount, pointCount); });
}
#endif
