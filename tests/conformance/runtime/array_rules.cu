// flags: --extended-lambda
// Copies to and from arrays, surfaces of each shape, and what is refused.
#include "../texture_support.h"

static cudaError_t create(const cudaResourceDesc& resource, const cudaTextureDesc& description) {
  cudaTextureObject_t texture;
  return cudaCreateTextureObject(&texture, &resource, &description, nullptr);
}

static cudaSurfaceObject_t surfaceOf(const cudaResourceDesc& resource) {
  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &resource);
  return surface;
}

int main() {
  const auto words = generate<unsigned>(4096, scramble);
  unsigned* device = upload(words);
  const auto word = cudaCreateChannelDesc<unsigned>(), three = cudaCreateChannelDesc(8, 8, 8, 0, word.f);
  const auto uneven = cudaCreateChannelDesc(8, 16, 0, 0, word.f);
  cudaArray_t array, twin;
  SHOW(cudaMallocArray(&array, &three, 4, 4));
  SHOW(cudaMallocArray(&array, &uneven, 4, 4));
  SHOW(cudaMallocArray(&array, &word, 0, 4));
  SHOW(cudaMallocArray(&array, &word, 1 << 20, 4));
  SHOW(cudaMalloc3DArray(&array, &word, {4, 0, 4}));
  SHOW(cudaMalloc3DArray(&array, &word, {4, 5, 6}, cudaArrayCubemap));
  SHOW(cudaFreeArray(nullptr));

  const cudaResourceDesc plain = arrayOf(word, {5, 4, 0}, words.data());
  array = plain.res.array.array;
  twin = arrayOf(word, {5, 4, 0}, &words[100]).res.array.array;
  SHOW(cudaMemcpy2DToArray(array, 4, 1, device + 50, 32, 8, 2, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy2DToArray(array, 16, 1, device, 32, 8, 2, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy2DToArray(array, 0, 3, device, 32, 8, 2, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, device, 4, 8, 2, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, device, 32, 8, 2, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpyToArray(array, 12, 2, &words[70], 24, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpyToArray(array, 0, 0, words.data(), 84, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DArrayToArray(array, 0, 0, twin, 8, 2, 8, 2, cudaMemcpyDeviceToDevice));
  showResult("array", 20, [&](unsigned* out) { cudaMemcpyFromArray(out, array, 0, 0, 80, cudaMemcpyDeviceToDevice); });
  const cudaResourceDesc volume = arrayOf(word, {8, 8, 4}, words.data(), cudaArraySurfaceLoadStore);
  showResult("part of a volume", 12, [&](unsigned* out) {
    const cudaMemcpy3DParms copy = {
        volume.res.array.array, {1, 2, 1}, {}, nullptr, {}, {out, 12, 3, 2}, {3, 2, 2}, cudaMemcpyDeviceToDevice};
    cudaMemcpy3D(&copy);
  });

  SHOW(create(plain, sampling(cudaFilterModeLinear)));
  SHOW(create(plain, sampling(0, 1, 0, cudaReadModeNormalizedFloat)));
  SHOW(create(arrayOf(cudaCreateChannelDesc<float>(), {4, 0, 0}, words.data()), sampling(0, 1, 0, 1)));
  cudaResourceDesc memory = {cudaResourceTypeLinear};
  memory.res.linear = {device + 1, word, 64};
  SHOW(create(memory, sampling()));
  memory.res.linear = {nullptr, word, 64};
  SHOW(create(memory, sampling()));
  memory.res.linear = {device, word, 1 << 20};
  SHOW(create(memory, sampling()));
  memory.res.linear = {device, cudaCreateChannelDesc<float>(), 64};
  SHOW(create(memory, sampling(cudaFilterModeLinear)));
  memory.resType = cudaResourceTypePitch2D;
  memory.res.pitch2D = {device, word, 5, 4, 20};
  SHOW(create(memory, sampling()));
  SHOW(cudaDestroyTextureObject(0));
  SHOW(cudaDestroySurfaceObject(0));
  SHOW(surfaceOf(plain) != 0);
  SHOW(surfaceOf(memory) != 0);

  cudaSurfaceObject_t s = surfaceOf(volume);
  FETCHED(int, (surf3Dwrite(i, s, i % 8 * 4, i / 8 % 8, 3 - i / 64), 0));
  FETCHED(int, surf3Dread<int>(s, i % 10 * 4 - 4, i / 10 % 10 - 1, i / 50, cudaBoundaryModeClamp));
  s = surfaceOf(arrayOf(cudaCreateChannelDesc<uchar4>(), {6, 5, 3}, words.data(), cudaArrayLayered | 2));
  FETCHED(uchar4, surf2DLayeredread<uchar4>(s, i % 8 * 4, i / 8 % 6, i / 64, cudaBoundaryModeZero));
  FETCHED(unsigned char, surf2DLayeredread<unsigned char>(s, i % 24, i % 5, i % 3));
  s = surfaceOf(arrayOf(cudaCreateChannelDesc<int4>(), {200, 0, 0}, words.data(), cudaArraySurfaceLoadStore));
  FETCHED(int4, surf1Dread<int4>(s, i * 16, cudaBoundaryModeZero));
  fetchAll<<<1, 1>>>(device, [=] __device__(int) { return surf1Dread<int4>(s, 3200).x; });
  SHOW(cudaDeviceSynchronize());
}
