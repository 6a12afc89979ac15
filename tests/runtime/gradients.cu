// Gradients that lie along no axis choose the level that an H200 does, to within its resolution.
// RUN: swcc %s -o %t && %t
#include <cassert>
#include <cmath>

#include "../conformance/texture_support.h"

__global__ void levels(float* out, cudaTextureObject_t plane, cudaTextureObject_t volume, cudaTextureObject_t cube) {
  constexpr float kStep = 4.f / 64;
  out[0] = tex2DGrad<float>(plane, .5f, .5f, {kStep, kStep}, {});
  out[1] = tex2DGrad<float>(plane, .5f, .5f, {kStep, 0}, {kStep, 0});
  out[2] = tex3DGrad<float>(volume, .5f, .5f, .5f, {kStep, kStep, kStep, 0}, {});
  out[3] = texCubemapGrad<float>(cube, 15.f / 16, 0, 1, {.25f, 0, 0, 0}, {});
  out[4] = texCubemapGrad<float>(cube, 15.f / 16, 0, 1, {0, 0, .5f, 0}, {});
}

static cudaTextureObject_t numberedLevels(size_t depth, int flags) {
  return textureOf(mipmapOf({64, 64, depth}, 7, flags, [](int level, int) { return level; }), samplingLevels(1));
}

int main() {
  const float measured[] = {2.4297f, 2.4609f, 2.6758f, 2.8203f, 3.3242f};
  float* out = zeros<float>(5);
  levels<<<1, 1>>>(out, numberedLevels(0, 0), numberedLevels(64, 0), numberedLevels(6, cudaArrayCubemap));
  const std::vector<float> found = download(out, 5);
  for (int i = 0; i < 5; i++) assert(std::fabs(found[i] - measured[i]) < 1.1f / 256);
}
