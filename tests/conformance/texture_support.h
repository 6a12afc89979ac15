// Arrays and texture objects, for the programs that include this file.
#pragma once

#include "support.h"

template <class T, class F>
std::vector<T> generate(size_t n, F valueAt) {
  std::vector<T> values(n);
  for (size_t i = 0; i < n; i++) values[i] = valueAt(i);
  return values;
}

inline unsigned scramble(unsigned i) { return (i + 1) * 2654435761u ^ (i * 2246822519u >> 13); }

// Fills an array from texels that lie close together.
inline void fill(cudaArray_t array, const void* texels) {
  cudaChannelFormatDesc format;
  cudaMemcpy3DParms copy = {};
  cudaArrayGetInfo(&format, &copy.extent, nullptr, array);
  copy.extent.height += copy.extent.height == 0;
  copy.extent.depth += copy.extent.depth == 0;
  const size_t pitch = copy.extent.width * (format.x + format.y + format.z + format.w) / 8;
  copy.srcPtr = make_cudaPitchedPtr((void*)texels, pitch, copy.extent.width, copy.extent.height);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}

inline cudaResourceDesc arrayOf(cudaChannelFormatDesc format, cudaExtent extent, const void* texels, int flags = 0) {
  cudaResourceDesc resource = {};
  cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
  fill(resource.res.array.array, texels);
  return resource;
}

// Each texel holds `texelAt(level, index)`.
template <class TexelAt>
cudaResourceDesc mipmapOf(cudaExtent extent, int levels, int flags, TexelAt texelAt) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, extent, levels, flags);
  for (int level = 0; level < levels; level++) {
    cudaArray_t array;
    cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level);
    const size_t count = extent.width * (extent.height + 1) * (extent.depth + 1);
    fill(array, generate<float>(count, [&](int index) { return texelAt(level, index); }).data());
  }
  return resource;
}

inline cudaTextureDesc sampling(int filter = 0, int address = cudaAddressModeClamp, int normalized = 0, int read = 0) {
  cudaTextureDesc description = {};
  for (auto& mode : description.addressMode) mode = (cudaTextureAddressMode)address;
  description.filterMode = (cudaTextureFilterMode)filter;
  description.normalizedCoords = normalized;
  description.readMode = (cudaTextureReadMode)read;
  return description;
}

inline cudaTextureDesc samplingLevels(int levelFilter = 0) {
  cudaTextureDesc description = sampling(0, cudaAddressModeClamp, 1);
  description.mipmapFilterMode = (cudaTextureFilterMode)levelFilter;
  description.maxMipmapLevelClamp = 16;
  return description;
}

inline cudaTextureObject_t textureOf(const cudaResourceDesc& resource, const cudaTextureDesc& description) {
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &description, nullptr);
  return texture;
}

template <class T, class Fetch>
__global__ void fetchAll(T* out, Fetch fetch) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = fetch(i);
}

// Prints what `fetch` gives for 0 to 255, as words.
template <class T, class Fetch>
void showFetched(const char* name, Fetch fetch) {
  showResult(name, 64 * sizeof(T), [&](unsigned* out) { fetchAll<<<4, 64>>>((T*)out, fetch); });
}

#define FETCHED(T, ...) showFetched<T>(#__VA_ARGS__, [=] __device__(int i) { return __VA_ARGS__; })
#define SHOW(...) printf("%s: %d\n", #__VA_ARGS__, (int)(__VA_ARGS__)), cudaGetLastError()
