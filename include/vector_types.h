/* The built-in vector types, with the sizes and alignments that the CUDA programming guide gives, and dim3. */
#pragma once

#include "host_defines.h"

#define __SOFTWARP_VECTOR4(name, T, alignment) \
  typedef struct __align__(alignment) name {   \
    T x, y, z, w;                              \
  } name;

#define __SOFTWARP_VECTORS(name, T)                           \
  typedef struct name##1 { T x; }                             \
  name##1;                                                    \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } \
  name##2;                                                    \
  typedef struct name##3 { T x, y, z; }                       \
  name##3;                                                    \
  __SOFTWARP_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define __SOFTWARP_WIDE_VECTORS(name, T) \
  __SOFTWARP_VECTORS(name, T)            \
  __SOFTWARP_VECTOR4(name##4_16a, T, 16) \
  __SOFTWARP_VECTOR4(name##4_32a, T, 32)

__SOFTWARP_VECTORS(char, signed char)
__SOFTWARP_VECTORS(uchar, unsigned char)
__SOFTWARP_VECTORS(short, short)
__SOFTWARP_VECTORS(ushort, unsigned short)
__SOFTWARP_VECTORS(int, int)
__SOFTWARP_VECTORS(uint, unsigned int)
__SOFTWARP_VECTORS(float, float)
__SOFTWARP_WIDE_VECTORS(long, long)
__SOFTWARP_WIDE_VECTORS(ulong, unsigned long)
__SOFTWARP_WIDE_VECTORS(longlong, long long)
__SOFTWARP_WIDE_VECTORS(ulonglong, unsigned long long)
__SOFTWARP_WIDE_VECTORS(double, double)

#undef __SOFTWARP_WIDE_VECTORS
#undef __SOFTWARP_VECTORS
#undef __SOFTWARP_VECTOR4

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __SOFTWARP_CONSTEXPR constexpr
#else
#define __SOFTWARP_CONSTEXPR
#endif

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __SOFTWARP_HOST_DEVICE __SOFTWARP_CONSTEXPR dim3(unsigned int __x = 1, unsigned int __y = 1, unsigned int __z = 1)
      : x(__x), y(__y), z(__z) {}
  __SOFTWARP_HOST_DEVICE __SOFTWARP_CONSTEXPR dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
#if __cplusplus >= 201103L
  __SOFTWARP_HOST_DEVICE constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
#endif
} dim3;

#undef __SOFTWARP_CONSTEXPR
