// Texture fetches, and the reads and writes of surfaces. The device library does the work.
#pragma once

#include "../texture_templates.h"

extern "C" {
#define __SOFTWARP_FETCH(name, ...) \
  __device__ void __softwarp_texture_##name(unsigned* out, int count, cudaTextureObject_t object, __VA_ARGS__);
__SOFTWARP_FETCH(fetch, int index)
__SOFTWARP_FETCH(1d, float x, float y, float z, int layer)
__SOFTWARP_FETCH(2d, float x, float y, float z, int layer)
__SOFTWARP_FETCH(3d, float x, float y, float z, int layer)
__SOFTWARP_FETCH(level_1d, float x, float y, float z, int layer, float level)
__SOFTWARP_FETCH(level_2d, float x, float y, float z, int layer, float level)
__SOFTWARP_FETCH(level_3d, float x, float y, float z, int layer, float level)
__SOFTWARP_FETCH(cubemap, float x, float y, float z, int layer)
__SOFTWARP_FETCH(level_cubemap, float x, float y, float z, int layer, float level)
__SOFTWARP_FETCH(gather, float x, float y, int channel)
#undef __SOFTWARP_FETCH
__device__ float __softwarp_texture_slope(cudaTextureObject_t object, const float* dx, const float* dy);
__device__ float __softwarp_texture_cubemap_slope(cudaTextureObject_t object, const float* at, const float* dx,
                                                  const float* dy);
__device__ bool __softwarp_surface_address(char** address, int bytes, cudaSurfaceObject_t object, int x, int y, int z,
                                           cudaSurfaceBoundaryMode mode);
}

namespace __softwarp {

template <class Channel>
__SOFTWARP_DEVICE Channel channelFrom(unsigned word) {
  return static_cast<Channel>(word);
}

template <>
__SOFTWARP_DEVICE float channelFrom<float>(unsigned word) {
  return __builtin_bit_cast(float, word);
}

template <class T>
__SOFTWARP_DEVICE T texelFrom(const unsigned* words) {
  using Channel = typename __softwarpTexel<T>::Channel;
  const Channel channels[] = {channelFrom<Channel>(words[0]), channelFrom<Channel>(words[1]),
                              channelFrom<Channel>(words[2]), channelFrom<Channel>(words[3])};
  T texel;
  __builtin_memcpy(&texel, channels, sizeof texel);
  return texel;
}

template <class T, cudaTextureReadMode Mode>
struct Fetched {
  using Type = T;
};

template <class T>
struct Fetched<T, cudaReadModeNormalizedFloat> {
  using Type = typename __softwarpTexel<T>::Normalized;
};

// The level of a mipmap that suits two gradients.
__SOFTWARP_DEVICE float levelOf(cudaTextureObject_t object, float3 dx, float3 dy) {
  return __softwarp_texture_slope(object, &dx.x, &dy.x);
}

__SOFTWARP_DEVICE float levelOf(cudaTextureObject_t object, float3 at, float4 dx, float4 dy) {
  return __softwarp_texture_cubemap_slope(object, &at.x, &dx.x, &dy.x);
}

}  // namespace __softwarp

#define __SOFTWARP_SPREAD(...) __VA_ARGS__

// Each fetch has three forms: of an object, of an object into a variable, and of a reference.
#define __SOFTWARP_FETCH(name, function, parameters, arguments)                                                      \
  template <class T>                                                                                                 \
  __SOFTWARP_DEVICE T name(cudaTextureObject_t object, __SOFTWARP_SPREAD parameters) {                               \
    unsigned words[4];                                                                                               \
    __softwarp_texture_##function(words, __softwarpTexel<T>::count, object, __SOFTWARP_SPREAD arguments);            \
    return __softwarp::texelFrom<T>(words);                                                                          \
  }                                                                                                                  \
  template <class T>                                                                                                 \
  __SOFTWARP_DEVICE void name(T* out, cudaTextureObject_t object, __SOFTWARP_SPREAD parameters) {                    \
    unsigned words[4];                                                                                               \
    __softwarp_texture_##function(words, __softwarpTexel<T>::count, object, __SOFTWARP_SPREAD arguments);            \
    *out = __softwarp::texelFrom<T>(words);                                                                          \
  }                                                                                                                  \
  template <class T, int Type, cudaTextureReadMode Mode, class Result = typename __softwarp::Fetched<T, Mode>::Type> \
  __SOFTWARP_DEVICE Result name(__softwarp_texture<T, Type, Mode> reference, __SOFTWARP_SPREAD parameters) {         \
    cudaTextureObject_t object;                                                                                      \
    __builtin_memcpy(&object, &reference, sizeof object);                                                            \
    unsigned words[4];                                                                                               \
    __softwarp_texture_##function(words, __softwarpTexel<T>::count, object, __SOFTWARP_SPREAD arguments);            \
    return __softwarp::texelFrom<Result>(words);                                                                     \
  }

__SOFTWARP_FETCH(tex1Dfetch, fetch, (int x), (x))
__SOFTWARP_FETCH(tex1D, 1d, (float x), (x, 0, 0, 0))
__SOFTWARP_FETCH(tex2D, 2d, (float x, float y), (x, y, 0, 0))
__SOFTWARP_FETCH(tex3D, 3d, (float x, float y, float z), (x, y, z, 0))
__SOFTWARP_FETCH(tex1DLayered, 1d, (float x, int layer), (x, 0, 0, layer))
__SOFTWARP_FETCH(tex2DLayered, 2d, (float x, float y, int layer), (x, y, 0, layer))
__SOFTWARP_FETCH(tex1DLod, level_1d, (float x, float level), (x, 0, 0, 0, level))
__SOFTWARP_FETCH(tex2DLod, level_2d, (float x, float y, float level), (x, y, 0, 0, level))
__SOFTWARP_FETCH(tex3DLod, level_3d, (float x, float y, float z, float level), (x, y, z, 0, level))
__SOFTWARP_FETCH(tex1DLayeredLod, level_1d, (float x, int layer, float level), (x, 0, 0, layer, level))
__SOFTWARP_FETCH(tex2DLayeredLod, level_2d, (float x, float y, int layer, float level), (x, y, 0, layer, level))
__SOFTWARP_FETCH(texCubemap, cubemap, (float x, float y, float z), (x, y, z, 0))
__SOFTWARP_FETCH(texCubemapLayered, cubemap, (float x, float y, float z, int layer), (x, y, z, layer))
__SOFTWARP_FETCH(texCubemapLod, level_cubemap, (float x, float y, float z, float level), (x, y, z, 0, level))
__SOFTWARP_FETCH(texCubemapLayeredLod, level_cubemap, (float x, float y, float z, int layer, float level),
                 (x, y, z, layer, level))
__SOFTWARP_FETCH(tex1DGrad, level_1d, (float x, float dx, float dy),
                 (x, 0, 0, 0, __softwarp::levelOf(object, {dx, 0, 0}, {dy, 0, 0})))
__SOFTWARP_FETCH(tex2DGrad, level_2d, (float x, float y, float2 dx, float2 dy),
                 (x, y, 0, 0, __softwarp::levelOf(object, {dx.x, dx.y, 0}, {dy.x, dy.y, 0})))
__SOFTWARP_FETCH(tex3DGrad, level_3d, (float x, float y, float z, float4 dx, float4 dy),
                 (x, y, z, 0, __softwarp::levelOf(object, {dx.x, dx.y, dx.z}, {dy.x, dy.y, dy.z})))
__SOFTWARP_FETCH(tex1DLayeredGrad, level_1d, (float x, int layer, float dx, float dy),
                 (x, 0, 0, layer, __softwarp::levelOf(object, {dx, 0, 0}, {dy, 0, 0})))
__SOFTWARP_FETCH(tex2DLayeredGrad, level_2d, (float x, float y, int layer, float2 dx, float2 dy),
                 (x, y, 0, layer, __softwarp::levelOf(object, {dx.x, dx.y, 0}, {dy.x, dy.y, 0})))
__SOFTWARP_FETCH(texCubemapGrad, level_cubemap, (float x, float y, float z, float4 dx, float4 dy),
                 (x, y, z, 0, __softwarp::levelOf(object, {x, y, z}, dx, dy)))
__SOFTWARP_FETCH(texCubemapLayeredGrad, level_cubemap, (float x, float y, float z, int layer, float4 dx, float4 dy),
                 (x, y, z, layer, __softwarp::levelOf(object, {x, y, z}, dx, dy)))
#undef __SOFTWARP_FETCH

template <class T>
__SOFTWARP_DEVICE T tex2Dgather(cudaTextureObject_t object, float x, float y, int channel = 0) {
  unsigned words[4];
  __softwarp_texture_gather(words, 4, object, x, y, channel);
  return __softwarp::texelFrom<T>(words);
}

#define __SOFTWARP_SURFACE(name, parameters, arguments)                                                               \
  template <class T>                                                                                                  \
  __SOFTWARP_DEVICE void name##read(T* out, cudaSurfaceObject_t object, __SOFTWARP_SPREAD parameters,                 \
                                    cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                            \
    char* address;                                                                                                    \
    const bool isInside = __softwarp_surface_address(&address, sizeof(T), object, __SOFTWARP_SPREAD arguments, mode); \
    *out = T();                                                                                                       \
    if (isInside) *out = *reinterpret_cast<T*>(address);                                                              \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  __SOFTWARP_DEVICE void name##write(T value, cudaSurfaceObject_t object, __SOFTWARP_SPREAD parameters,               \
                                     cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                           \
    char* address;                                                                                                    \
    const bool isInside = __softwarp_surface_address(&address, sizeof(T), object, __SOFTWARP_SPREAD arguments, mode); \
    if (isInside) *reinterpret_cast<T*>(address) = value;                                                             \
  }                                                                                                                   \
  template <class T, class... Place>                                                                                  \
  __SOFTWARP_DEVICE T name##read(cudaSurfaceObject_t object, Place... place) {                                        \
    T value;                                                                                                          \
    name##read(&value, object, place...);                                                                             \
    return value;                                                                                                     \
  }

__SOFTWARP_SURFACE(surf1D, (int x), (x, 0, 0))
__SOFTWARP_SURFACE(surf2D, (int x, int y), (x, y, 0))
__SOFTWARP_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
__SOFTWARP_SURFACE(surf1DLayered, (int x, int layer), (x, 0, layer))
__SOFTWARP_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))
__SOFTWARP_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face))
__SOFTWARP_SURFACE(surfCubemapLayered, (int x, int y, int layerFace), (x, y, layerFace))
#undef __SOFTWARP_SURFACE
#undef __SOFTWARP_SPREAD
