// flags: --extended-lambda
// Linear filtering at coordinates that its 8-bit weights cannot hold.
#include "../texture_support.h"

__device__ float along(int i, unsigned step) { return (i * step >> 16) * 0x1p-13f; }

int main() {
  const auto floats = generate<float>(512, [](int i) { return scramble(i) % 200; });
  const auto words = generate<unsigned>(512, scramble);
  const auto one = cudaCreateChannelDesc<float>();
  cudaTextureObject_t t = textureOf(arrayOf(one, {7, 0, 0}, floats.data()), sampling(1));
  FETCHED(float, tex1D<float>(t, along(i, 2654435761u)));
  t = textureOf(arrayOf(one, {7, 7, 0}, floats.data()), sampling(1));
  FETCHED(float, tex2D<float>(t, along(i, 2654435761u), along(i, 2246822519u)));
  t = textureOf(arrayOf(one, {7, 7, 7}, floats.data()), sampling(1));
  FETCHED(float, tex3D<float>(t, along(i, 2654435761u), along(i, 2246822519u), along(i, 3266489917u)));
  t = textureOf(arrayOf(cudaCreateChannelDesc<uchar2>(), {7, 7, 0}, words.data()), sampling(1, 1, 0, 1));
  FETCHED(float2, tex2D<float2>(t, along(i, 2654435761u), along(i, 2246822519u)));
}
