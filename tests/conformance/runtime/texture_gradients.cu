// flags: --extended-lambda
// Levels of mipmaps that gradients choose. Each step lies along an axis, and is a power of two.
#include "../texture_support.h"

__device__ float along(int i, int step) { return (i * step % 16 + .5f) / 16; }
__device__ float size(int i) { return (i & 8 ? -1.f : 1.f) / (1 << i % 7); }

int main() {
  const auto texel = [](int level, int index) { return 10000 * level + index; };
  const auto textureWith = [&](cudaExtent extent, int flags) {
    return textureOf(mipmapOf(extent, 4, flags, texel), samplingLevels());
  };
  cudaTextureObject_t t = textureWith({32, 0, 0}, 0);
  FETCHED(float, tex1DGrad<float>(t, along(i, 3), size(i), size(i / 7)));
  t = textureWith({32, 16, 0}, 0);
  FETCHED(float, tex2DGrad<float>(t, along(i, 3), along(i, 5), {size(i), 0}, {0, size(i / 7)}));
  FETCHED(float, tex2DGrad<float>(t, along(i, 3), along(i, 5), {0, 0}, {0, 0}));
  t = textureWith({16, 8, 32}, 0);
  FETCHED(float,
          tex3DGrad<float>(t, along(i, 3), along(i, 5), along(i, 7), {size(i), 0, 0, 0}, {0, 0, size(i / 7), 0}));
  t = textureWith({16, 0, 3}, cudaArrayLayered);
  FETCHED(float, tex1DLayeredGrad<float>(t, along(i, 3), i % 3, size(i), size(i / 7)));
  t = textureWith({16, 16, 3}, cudaArrayLayered);
  FETCHED(float, tex2DLayeredGrad<float>(t, along(i, 3), along(i, 5), i % 3, {0, size(i)}, {size(i / 7), 0}));
}
