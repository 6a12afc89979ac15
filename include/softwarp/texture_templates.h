/* Channel formats of C++ types, and texture references, for cuda_runtime.h. Holds nothing for C. */
#pragma once

#include "../cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {

/* What a texel of type T consists of. */
template <class T>
struct __softwarpTexel {
  enum { count = 0, bits = 0, kind = cudaChannelFormatKindNone };
};

#define __SOFTWARP_TEXEL(T, Scalar, channels, format, Floats)                                   \
  template <>                                                                                   \
  struct __softwarpTexel<T> {                                                                   \
    typedef Scalar Channel;                                                                     \
    typedef Floats Normalized;                                                                  \
    enum { count = channels, bits = 8 * sizeof(Scalar), kind = cudaChannelFormatKind##format }; \
  };
#define __SOFTWARP_TEXELS(name, Scalar, format)        \
  __SOFTWARP_TEXEL(Scalar, Scalar, 1, format, float)   \
  __SOFTWARP_TEXEL(name##1, Scalar, 1, format, float1) \
  __SOFTWARP_TEXEL(name##2, Scalar, 2, format, float2) \
  __SOFTWARP_TEXEL(name##4, Scalar, 4, format, float4)

#ifdef __CHAR_UNSIGNED__
__SOFTWARP_TEXEL(char, char, 1, Unsigned, float)
#else
__SOFTWARP_TEXEL(char, char, 1, Signed, float)
#endif
__SOFTWARP_TEXELS(char, signed char, Signed)
__SOFTWARP_TEXELS(uchar, unsigned char, Unsigned)
__SOFTWARP_TEXELS(short, short, Signed)
__SOFTWARP_TEXELS(ushort, unsigned short, Unsigned)
__SOFTWARP_TEXELS(int, int, Signed)
__SOFTWARP_TEXELS(uint, unsigned int, Unsigned)
__SOFTWARP_TEXELS(float, float, Float)
#undef __SOFTWARP_TEXELS
#undef __SOFTWARP_TEXEL

inline cudaChannelFormatDesc __softwarpFormat(int count, int bits, int kind) {
  const cudaChannelFormatDesc format = {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
                                        (cudaChannelFormatKind)kind};
  return format;
}

template <class T>
inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return __softwarpFormat(__softwarpTexel<T>::count, __softwarpTexel<T>::bits, __softwarpTexel<T>::kind);
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() { return __softwarpFormat(1, 16, cudaChannelFormatKindFloat); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return __softwarpFormat(2, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return __softwarpFormat(4, 16, cudaChannelFormatKindFloat);
}

#ifdef __CUDA__

/* This is texture<T, type, mode>. Newer programs have that name for things of their own, so swcc gives it only to those
 * that use it undeclared. */
template <class T, int Type = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) __softwarp_texture : textureReference {
#ifndef __CUDA_ARCH__
  __softwarp_texture(int isNormalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                     cudaTextureAddressMode address = cudaAddressModeClamp,
                     cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
    normalized = isNormalized;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = format;
    __readMode = Mode;
  }
#endif
};

inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* pointer,
                                   const cudaChannelFormatDesc& format, size_t bytes = UINT_MAX) {
  return ::cudaBindTexture(offset, &reference, pointer, &format, bytes);
}

inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* pointer,
                                   size_t bytes = UINT_MAX) {
  return ::cudaBindTexture(offset, &reference, pointer, &reference.channelDesc, bytes);
}

inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* pointer,
                                     const cudaChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
  return ::cudaBindTexture2D(offset, &reference, pointer, &format, width, height, pitch);
}

inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* pointer,
                                     size_t width, size_t height, size_t pitch) {
  return ::cudaBindTexture2D(offset, &reference, pointer, &reference.channelDesc, width, height, pitch);
}

inline cudaError_t cudaBindTextureToArray(const textureReference& reference, cudaArray_const_t array,
                                          const cudaChannelFormatDesc& format) {
  return ::cudaBindTextureToArray(&reference, array, &format);
}

inline cudaError_t cudaBindTextureToArray(const textureReference& reference, cudaArray_const_t array) {
  return ::cudaBindTextureToArray(&reference, array, &reference.channelDesc);
}

inline cudaError_t cudaUnbindTexture(const textureReference& reference) { return ::cudaUnbindTexture(&reference); }

#endif

}  // extern "C++"
#endif
