// flags: --extended-lambda
// Mipmapped cubemaps, with the level given or chosen by gradients.
#include "../texture_support.h"

__device__ float along(int i, int step) { return (i * step % 16 - 7.5f) / 8; }

// By i, one of the six faces.
__device__ float4 turned(int i, float out, float u, float v) {
  if (i & 1) out = -out;
  return i % 6 < 2 ? float4{out, u, v} : i % 6 < 4 ? float4{u, out, v} : float4{u, v, out};
}

#define DIRECTION(i)                                                                  \
  turned(i, 1, along(i, 3), along(i, 5)).x, turned(i, 1, along(i, 3), along(i, 5)).y, \
      turned(i, 1, along(i, 3), along(i, 5)).z

int main() {
  const auto texel = [](int level, int index) { return 10000 * level + index; };
  cudaTextureObject_t t = textureOf(mipmapOf({16, 16, 6}, 4, cudaArrayCubemap, texel), samplingLevels(1));
  FETCHED(float, texCubemapLod<float>(t, DIRECTION(i), i % 19 * .25f - .5f));
  t = textureOf(mipmapOf({16, 16, 12}, 4, cudaArrayCubemap | cudaArrayLayered, texel), samplingLevels());
  FETCHED(float, texCubemapLayeredLod<float>(t, DIRECTION(i), i / 128, i % 5));
  FETCHED(float, texCubemapLayeredGrad<float>(t, DIRECTION(i), i / 128, turned(i, 0, 1.f / (1 << i % 5), 0), {}));
  t = textureOf(mipmapOf({16, 16, 6}, 4, cudaArrayCubemap, texel), samplingLevels());
  FETCHED(float, texCubemapGrad<float>(t, DIRECTION(i), {}, turned(i, 0, 0, 1.f / (1 << i % 5))));
}
