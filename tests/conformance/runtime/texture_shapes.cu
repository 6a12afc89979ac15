// flags: --extended-lambda
// Textures of each shape and format. Coordinates and values are such that filtering is exact.
#include <cmath>

#include "../texture_support.h"

__device__ float along(int i, int step) { return (i * step % 41 - 8) * .25f; }

int main() {
  const auto floats = generate<float>(4096, [](int i) { return scramble(i) % 1000; });
  const auto words = generate<unsigned>(1024, scramble);
  const auto halves = generate<unsigned short>(1024, [](int i) { return scramble(i) & 0xbfff; });
  const auto one = cudaCreateChannelDesc<float>();
  cudaTextureObject_t t;
  for (int filter = 0; filter < 2; filter++) {
    for (int mode = 0; mode < 4; mode++) {
      printf("filter %d mode %d\n", filter, mode);
      t = textureOf(arrayOf(one, {5, 0, 0}, floats.data()), sampling(filter, mode));
      FETCHED(float, tex1D<float>(t, along(i, 1)));
      t = textureOf(arrayOf(cudaCreateChannelDesc<float2>(), {4, 2, 8}, floats.data()), sampling(filter, mode, 1));
      FETCHED(float2, tex3D<float2>(t, along(i, 3) / 4, along(i / 3, 5) / 2, along(i / 7, 7) / 8));
    }
    t = textureOf(arrayOf(one, {5, 0, 3}, floats.data(), cudaArrayLayered), sampling(filter));
    FETCHED(float, tex1DLayered<float>(t, along(i, 3), i % 6 - 1));
    t = textureOf(arrayOf(cudaCreateChannelDesc<float4>(), {5, 6, 3}, floats.data(), cudaArrayLayered), sampling(filter));
    FETCHED(float4, tex2DLayered<float4>(t, along(i, 3), along(i / 3, 5), i % 3));
    cudaResourceDesc pitched = {cudaResourceTypePitch2D};
    pitched.res.pitch2D = {upload(floats), one, 5, 6, 64};
    cudaTextureDesc bordered = sampling(filter, cudaAddressModeBorder);
    bordered.borderColor[0] = 48;
    t = textureOf(pitched, bordered);
    FETCHED(float, tex2D<float>(t, along(i, 3), along(i / 3, 5)));
    t = textureOf(arrayOf(one, {5, 6, 0}, floats.data()), sampling(filter));
    FETCHED(float, tex2D<float>(t, i % 4 == 0 ? NAN : i % 4 == 1 ? 1e30f : i % 4 == 2 ? -INFINITY : 2.5f, 1.5f));
    FETCHED(float, tex1D<float>(t, along(i, 1)));
  }

#define FORMAT(Texel, T, read)                                                                           \
  t = textureOf(arrayOf(cudaCreateChannelDesc<Texel>(), {15, 16, 0}, words.data()), sampling(0, 1, 0, read)); \
  printf(#Texel " ");                                                                                    \
  FETCHED(T, tex2D<T>(t, i % 16, i / 16))
  FORMAT(unsigned char, unsigned char, 0);
  FORMAT(signed char, int, 0);
  FORMAT(uchar4, uchar4, 0);
  FORMAT(short2, short2, 0);
  FORMAT(ushort4, uint4, 0);
  FORMAT(int4, int2, 0);
  FORMAT(int2, int4, 0);
  FORMAT(unsigned char, float, 1);
  FORMAT(unsigned char, float4, 1);
  FORMAT(char4, float4, 1);
  FORMAT(ushort2, float2, 1);
  FORMAT(short, float, 1);
  t = textureOf(arrayOf(cudaCreateChannelDescHalf2(), {256, 0, 0}, halves.data()), sampling());
  FETCHED(float2, tex1D<float2>(t, i));

  cudaResourceDesc linear = {cudaResourceTypeLinear};
  linear.res.linear = {upload(words), cudaCreateChannelDesc<int2>(), 800};
  t = textureOf(linear, sampling());
  FETCHED(int2, tex1Dfetch<int2>(t, i - 2));
  linear.res.linear.desc = cudaCreateChannelDesc<uchar2>();
  t = textureOf(linear, sampling(0, 1, 0, 1));
  FETCHED(float2, tex1Dfetch<float2>(t, 3 * i - 1));
}
