// CUDA's global min and max, for host and device. They are templates only so that a program's own definition of one
// of them is preferred rather than a clash.
#pragma once

#define __SOFTWARP_EXTREMUM(Result, name, A, B, expression)                                                \
  template <int = 0>                                                                                       \
  __host__ __device__ inline __attribute__((always_inline, nodebug)) Result(name)(A __first, B __second) { \
    const Result __a = __first, __b = __second;                                                            \
    return expression;                                                                                     \
  }
#define __SOFTWARP_INTEGER_PAIR(Result, A, B)                                 \
  __SOFTWARP_EXTREMUM(Result, min, A, B, __builtin_elementwise_min(__a, __b)) \
  __SOFTWARP_EXTREMUM(Result, max, A, B, __builtin_elementwise_max(__a, __b))
#define __SOFTWARP_INTEGERS(T)                                \
  __SOFTWARP_INTEGER_PAIR(T, T, T)                            \
  __SOFTWARP_INTEGER_PAIR(unsigned T, unsigned T, unsigned T) \
  __SOFTWARP_INTEGER_PAIR(unsigned T, T, unsigned T)          \
  __SOFTWARP_INTEGER_PAIR(unsigned T, unsigned T, T)
#define __SOFTWARP_FLOAT_PAIR(Result, A, B)                \
  __SOFTWARP_EXTREMUM(Result, min, A, B, ::fmin(__a, __b)) \
  __SOFTWARP_EXTREMUM(Result, max, A, B, ::fmax(__a, __b))

// clang-format off
__SOFTWARP_INTEGERS(int)
__SOFTWARP_INTEGERS(long)
__SOFTWARP_INTEGERS(long long)
__SOFTWARP_FLOAT_PAIR(float, float, float)
__SOFTWARP_FLOAT_PAIR(double, double, double)
__SOFTWARP_FLOAT_PAIR(double, float, double)
__SOFTWARP_FLOAT_PAIR(double, double, float)

// The device has these from Clang's header.
template <int = 0> inline unsigned umin(unsigned __a, unsigned __b) { return (min)(__a, __b); }
template <int = 0> inline unsigned umax(unsigned __a, unsigned __b) { return (max)(__a, __b); }
template <int = 0> inline long long llmin(long long __a, long long __b) { return (min)(__a, __b); }
template <int = 0> inline long long llmax(long long __a, long long __b) { return (max)(__a, __b); }
template <int = 0> inline unsigned long long ullmin(unsigned long long __a, unsigned long long __b) { return (min)(__a, __b); }
template <int = 0> inline unsigned long long ullmax(unsigned long long __a, unsigned long long __b) { return (max)(__a, __b); }
// clang-format on

#undef __SOFTWARP_EXTREMUM
#undef __SOFTWARP_INTEGER_PAIR
#undef __SOFTWARP_INTEGERS
#undef __SOFTWARP_FLOAT_PAIR
