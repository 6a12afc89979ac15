// Token and position embeddings, then a pairwise pooling, in grid-stride loops with size_t and unsigned indices.
#include "yardstick.h"

#if KERNELS
__global__ void embed(GLOBAL const unsigned int* tokens, GLOBAL const float* words, GLOBAL const float* positions,
                      GLOBAL float* out, unsigned int count, unsigned int length, unsigned int channels) {
  size_t total = (size_t)count * channels, stride = (size_t)gridDim.x * blockDim.x;
  for (size_t i = (size_t)blockIdx.x * (size_t)blockDim.x + threadIdx.x; i < total; i += stride) {
    size_t token = i / channels, channel = i % channels;
    out[i] = words[(size_t)tokens[token] * channels + channel] + positions[(token % length) * channels + channel];
  }
}

__global__ void poolPairs(GLOBAL const float* in, GLOBAL float* out, unsigned int pairs, unsigned int channels) {
  unsigned int channel = blockIdx.x * blockDim.x + threadIdx.x;
  if (channel >= channels) return;
  for (unsigned int pair = blockIdx.y; pair < pairs; pair += gridDim.y)
    out[pair * channels + channel] =
        fmaxf(in[2u * pair * channels + channel], in[(2u * pair + 1u) * channels + channel]);
}
#endif

#if HOST
static void reference(const unsigned* tokens, const float* words, const float* positions, float* embedded,
                      float* pooled, size_t count, size_t length, size_t channels) {
#pragma omp parallel for
  for (size_t token = 0; token < count; ++token) {
    const float *word = words + tokens[token] * channels, *position = positions + token % length * channels;
#pragma omp simd
    for (size_t c = 0; c < channels; ++c) embedded[token * channels + c] = word[c] + position[c];
  }
#pragma omp parallel for
  for (size_t pair = 0; pair < count / 2; ++pair) {
    const float* first = embedded + 2 * pair * channels;
#pragma omp simd
    for (size_t c = 0; c < channels; ++c) pooled[pair * channels + c] = std::max(first[c], first[channels + c]);
  }
}

void workload(Bench& bench) {
  const unsigned length = bench.size(512, 2, 2), channels = bench.size(384, 2), count = 8 * length, vocabulary = 5000;
  auto& tokens = bench.input(bench.integers<unsigned>(count, 0, vocabulary - 1));
  auto& words = bench.input(bench.reals(vocabulary * channels, -1, 1));
  auto& positions = bench.input(bench.reals(length * channels, -1, 1));
  auto& embedded = bench.output<float>(count * channels);
  auto& pooled = bench.output<float>(count / 2 * channels);
  bench.measure(
      {14.0 * count * channels, 1.5 * count * channels},
      [&] {
        LAUNCH(embed, 1056, 256, tokens.dev, words.dev, positions.dev, embedded.dev, count, length, channels);
        LAUNCH(poolPairs, dim3(ceilDiv(channels, 128), 256), 128, embedded.dev, pooled.dev, count / 2, channels);
      },
      [&] { reference(tokens.host, words.host, positions.host, embedded.host, pooled.host, count, length, channels); });
}
#endif
