// Causal attention with an online softmax: a thread per query, tiles of keys and values in shared memory.
#include "yardstick.h"

#define HEAD_DIM 64
#define QUERIES 64
#define KEYS 32

#if KERNELS
__global__ void attend(GLOBAL const float* __restrict__ q, GLOBAL const float* __restrict__ k,
                       GLOBAL const float* __restrict__ v, GLOBAL float* __restrict__ out, int length, float scale) {
  __shared__ float keyTile[KEYS][HEAD_DIM], valueTile[KEYS][HEAD_DIM];
  int head = blockIdx.y * length * HEAD_DIM;
  int row = blockIdx.x * QUERIES + threadIdx.x;

  float query[HEAD_DIM], result[HEAD_DIM];
#pragma unroll
  for (int d = 0; d < HEAD_DIM; d++) {
    query[d] = q[head + row * HEAD_DIM + d] * scale;
    result[d] = 0.0f;
  }
  float largest = -INFINITY, sum = 0.0f;

  for (int start = 0; start < (blockIdx.x + 1) * QUERIES; start += KEYS) {
    for (int i = threadIdx.x; i < KEYS * HEAD_DIM; i += QUERIES) {
      keyTile[i / HEAD_DIM][i % HEAD_DIM] = k[head + start * HEAD_DIM + i];
      valueTile[i / HEAD_DIM][i % HEAD_DIM] = v[head + start * HEAD_DIM + i];
    }
    __syncthreads();

    float scores[KEYS], next = largest;
    for (int j = 0; j < KEYS; j++) {
      float score = 0.0f;
#pragma unroll
      for (int d = 0; d < HEAD_DIM; d++) score += query[d] * keyTile[j][d];
      scores[j] = start + j <= row ? score : -INFINITY;
      next = fmaxf(next, scores[j]);
    }
    float correction = expf(largest - next);
    largest = next;
    sum *= correction;
#pragma unroll
    for (int d = 0; d < HEAD_DIM; d++) result[d] *= correction;
    for (int j = 0; j < KEYS; j++) {
      float p = expf(scores[j] - largest);
      sum += p;
#pragma unroll
      for (int d = 0; d < HEAD_DIM; d++) result[d] += p * valueTile[j][d];
    }
    __syncthreads();
  }
  float inverse = 1.0f / sum;
#pragma unroll
  for (int d = 0; d < HEAD_DIM; d++) out[head + row * HEAD_DIM + d] = result[d] * inverse;
}
#endif

#if HOST
static void reference(const float* q, const float* k, const float* v, float* out, int heads, int length, float scale) {
#pragma omp parallel
  {
    std::vector<float> scores(length);
#pragma omp for schedule(dynamic, 16)
    for (int row = 0; row < heads * length; ++row) {
      const int visible = row % length + 1, head = row / length * length * HEAD_DIM;
      for (int j = 0; j < visible; ++j) {
        float score = 0;
#pragma omp simd reduction(+ : score)
        for (int d = 0; d < HEAD_DIM; ++d) score += q[row * HEAD_DIM + d] * k[head + j * HEAD_DIM + d];
        scores[j] = score * scale;
      }
      const float largest = *std::max_element(scores.begin(), scores.begin() + visible);
      float sum = 0, result[HEAD_DIM] = {};
      for (int j = 0; j < visible; ++j) sum += scores[j] = std::exp(scores[j] - largest);
      for (int j = 0; j < visible; ++j)
        for (int d = 0; d < HEAD_DIM; ++d) result[d] += scores[j] * v[head + j * HEAD_DIM + d];
      for (int d = 0; d < HEAD_DIM; ++d) out[row * HEAD_DIM + d] = result[d] / sum;
    }
  }
}

void workload(Bench& bench) {
  const int heads = bench.size(8, 3), length = bench.size(512, 3, QUERIES), count = heads * length * HEAD_DIM;
  const float scale = 1 / std::sqrt(float(HEAD_DIM));
  auto& q = bench.input(bench.reals(count, -2, 2));
  auto& k = bench.input(bench.reals(count, -2, 2));
  auto& v = bench.input(bench.reals(count, -1, 1));
  auto& out = bench.output<float>(count, {1e-4, 1e-5});
  bench.measure(
      {16.0 * count, (4.0 * HEAD_DIM + 24) * heads * length * (length + 1) / 2},
      [&] { LAUNCH(attend, dim3(length / QUERIES, heads), QUERIES, q.dev, k.dev, v.dev, out.dev, length, scale); },
      [&] { reference(q.host, k.host, v.host, out.host, heads, length, scale); });
}
#endif
