// flags: --extended-lambda
// Gathers, cubemaps and mipmaps. Coordinates and values are such that filtering is exact.
#include "../texture_support.h"

__device__ float along(int i, int step) { return (i * step % 17 - 8) * .125f; }

__device__ float3 direction(int i) {
  const float major = i & 1 ? -1 : 1, u = along(i / 6, 3), v = along(i / 6, 5);
  return i % 6 < 2 ? float3{major, u, v} : i % 6 < 4 ? float3{u, major, v} : float3{u, v, major};
}

int main() {
  const auto floats = generate<float>(4096, [](int i) { return scramble(i) % 1000; });
  const auto one = cudaCreateChannelDesc<float>();
  cudaTextureObject_t t =
      textureOf(arrayOf(cudaCreateChannelDesc<float2>(), {5, 6, 0}, floats.data(), cudaArrayTextureGather), sampling());
  FETCHED(float4, tex2Dgather<float4>(t, 4 * along(i, 3) + 2, 3 * along(i / 3, 5) + 2, 1));

  cudaResourceDesc levels = {cudaResourceTypeMipmappedArray};
  cudaMallocMipmappedArray(&levels.res.mipmap.mipmap, &one, {16, 8, 0}, 4);
  cudaArray_t array;
  for (int level = 0; level < 4; level++) {
    cudaGetMipmappedArrayLevel(&array, levels.res.mipmap.mipmap, level);
    fill(array, &floats[200 * level]);
  }
  SHOW(cudaGetMipmappedArrayLevel(&array, levels.res.mipmap.mipmap, 4));

  for (int filter = 0; filter < 2; filter++) {
    t = textureOf(arrayOf(one, {4, 4, 6}, floats.data(), cudaArrayCubemap), sampling(filter, 1, 1));
    FETCHED(float, texCubemap<float>(t, direction(i).x, direction(i).y, direction(i).z));
    t = textureOf(arrayOf(one, {4, 4, 12}, floats.data(), cudaArrayCubemap | cudaArrayLayered), sampling(filter, 1, 1));
    FETCHED(float, texCubemapLayered<float>(t, direction(i).x, direction(i).y, direction(i).z, i / 128));
    cudaTextureDesc description = sampling(filter, cudaAddressModeWrap, 1);
    description.mipmapFilterMode = (cudaTextureFilterMode)filter;
    description.maxMipmapLevelClamp = 3;
    t = textureOf(levels, description);
    FETCHED(float, tex2DLod<float>(t, along(i, 3), along(i / 3, 5), i % 19 * .25f - .5f));
    FETCHED(float, tex2D<float>(t, along(i, 3), along(i / 3, 5)));
  }
  SHOW(cudaFreeMipmappedArray(levels.res.mipmap.mipmap));
}
