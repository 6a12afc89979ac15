// The functions that CUDA adds to the host's math library, computed in long double. They are templates only so that
// the C library's own (recent ones have sinpi and rsqrt) or a program's is preferred rather than a clash.
#pragma once

namespace __softwarp {
namespace host {

constexpr long double kPi = 3.141592653589793238462643383279502884L;
constexpr long double kSqrt2 = 1.414213562373095048801688724209698079L;
constexpr long double kSqrtPi = 1.772453850905516027298167483341145183L;

inline long double rsqrt(long double __x) { return 1 / sqrtl(__x); }
inline long double rcbrt(long double __x) { return 1 / cbrtl(__x); }
inline long double normcdf(long double __x) { return erfcl(-__x / kSqrt2) / 2; }

inline long double sinpi(long double __x) {
  const long double __r = remainderl(__x, 2), __a = fabsl(__r);
  const long double __sine = sinl(kPi * fminl(__a, 1 - __a));
  return copysignl(__sine, __sine == 0 ? __x : __r);
}

inline long double cospi(long double __x) { return sinl(kPi * (0.5L - fabsl(remainderl(__x, 2)))); }

inline long double erfcx(long double __x) {
  if (!(__x > 10)) return expl(__x * __x) * erfcl(__x);
  long double __fraction = __x;  // Laplace's continued fraction
  for (int __k = 24; __k > 0; --__k) __fraction = __x + 0.5L * __k / __fraction;
  return 1 / (kSqrtPi * __fraction);
}

// Both inverses take Newton steps on a concave function, which converge from any start.
inline long double erfinvNearZero(long double __y) {
  long double __x = __y * kSqrtPi / 2;
  for (int __k = 0; __k < 5 && __y != 0; ++__k) __x -= (erfl(__x) - __y) * kSqrtPi / 2 * expl(__x * __x);
  return __x;
}

inline long double erfcinv(long double __y) {
  if (__y > 1.5L) return -erfcinv(2 - __y);
  if (__y >= 0.5L) return erfinvNearZero(1 - __y);
  long double __x = sqrtl(-logl(__y));
  for (int __k = 0; __k < 7 && __y > 0; ++__k) __x += logl(erfcl(__x) / __y) * kSqrtPi / 2 * erfcx(__x);
  return __x;
}

inline long double erfinv(long double __y) {
  return fabsl(__y) <= 0.5L ? erfinvNearZero(__y) : copysignl(erfcinv(1 - fabsl(__y)), __y);
}

inline long double normcdfinv(long double __p) { return 0 - kSqrt2 * erfcinv(2 * __p); }

}  // namespace host
}  // namespace __softwarp

// clang-format off
#define __SOFTWARP_HOST_FUNCTION(name)                                                        \
  template <int = 0> inline double name(double __x) { return __softwarp::host::name(__x); }  \
  template <int = 0> inline float name(float __x) { return __softwarp::host::name(__x); }    \
  template <int = 0> inline float name##f(float __x) { return __softwarp::host::name(__x); }
#define __SOFTWARP_HOST_SINCOSPI(name, T) \
  template <int = 0> inline void name(T __x, T* __sine, T* __cosine) { *__sine = sinpi(__x), *__cosine = cospi(__x); }

__SOFTWARP_HOST_FUNCTION(rsqrt)
__SOFTWARP_HOST_FUNCTION(rcbrt)
__SOFTWARP_HOST_FUNCTION(sinpi)
__SOFTWARP_HOST_FUNCTION(cospi)
__SOFTWARP_HOST_FUNCTION(erfinv)
__SOFTWARP_HOST_FUNCTION(erfcinv)
__SOFTWARP_HOST_FUNCTION(erfcx)
__SOFTWARP_HOST_FUNCTION(normcdf)
__SOFTWARP_HOST_FUNCTION(normcdfinv)
__SOFTWARP_HOST_SINCOSPI(sincospi, double)
__SOFTWARP_HOST_SINCOSPI(sincospi, float)
__SOFTWARP_HOST_SINCOSPI(sincospif, float)
template <int = 0> inline void sincos(float __x, float* __sine, float* __cosine) { sincosf(__x, __sine, __cosine); }
// clang-format on

#undef __SOFTWARP_HOST_FUNCTION
#undef __SOFTWARP_HOST_SINCOSPI
