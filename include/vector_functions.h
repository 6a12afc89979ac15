/* make_float4 and its kin. */
#pragma once

#include "vector_types.h"

#define __SOFTWARP_MAKE(name, parameters, ...)         \
  __SOFTWARP_HOST_DEVICE name make_##name parameters { \
    name __v = {__VA_ARGS__};                          \
    return __v;                                        \
  }

#define __SOFTWARP_MAKE4(name, T) __SOFTWARP_MAKE(name, (T __x, T __y, T __z, T __w), __x, __y, __z, __w)

#define __SOFTWARP_MAKERS(name, T)                               \
  __SOFTWARP_MAKE(name##1, (T __x), __x)                         \
  __SOFTWARP_MAKE(name##2, (T __x, T __y), __x, __y)             \
  __SOFTWARP_MAKE(name##3, (T __x, T __y, T __z), __x, __y, __z) \
  __SOFTWARP_MAKE4(name##4, T)

#define __SOFTWARP_WIDE_MAKERS(name, T) \
  __SOFTWARP_MAKERS(name, T)            \
  __SOFTWARP_MAKE4(name##4_16a, T)      \
  __SOFTWARP_MAKE4(name##4_32a, T)

__SOFTWARP_MAKERS(char, signed char)
__SOFTWARP_MAKERS(uchar, unsigned char)
__SOFTWARP_MAKERS(short, short)
__SOFTWARP_MAKERS(ushort, unsigned short)
__SOFTWARP_MAKERS(int, int)
__SOFTWARP_MAKERS(uint, unsigned int)
__SOFTWARP_MAKERS(float, float)
__SOFTWARP_WIDE_MAKERS(long, long)
__SOFTWARP_WIDE_MAKERS(ulong, unsigned long)
__SOFTWARP_WIDE_MAKERS(longlong, long long)
__SOFTWARP_WIDE_MAKERS(ulonglong, unsigned long long)
__SOFTWARP_WIDE_MAKERS(double, double)

#undef __SOFTWARP_WIDE_MAKERS
#undef __SOFTWARP_MAKERS
#undef __SOFTWARP_MAKE4
#undef __SOFTWARP_MAKE
