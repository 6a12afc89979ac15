// The math functions whose results are exact, and the special values of the others, on edge values.
#include "parts/sweep.h"

// Enough of an inexact result to tell its special values apart.
template <class T> __device__ int kind(T x) { return isnan(x) ? 9 : (isinf(x) ? 4 : x == 0 ? 0 : 2) + signbit(x); }
template <class T> __device__ int quotient(T x, T y) { int q; return isnan(remquo(x, y, &q)) ? 0 : q; }
template <class T> __device__ int exponent(T x) { int e; frexp(x, &e); return e; }
template <class T> __device__ T fraction(T x) { T whole; return modf(x, &whole); }

#define FUNCTIONS(x, y) \
  CASE(fmin(x, y)) CASE(fmax(x, y)) CASE(min(x, y)) CASE(fdim(x, y)) CASE(fmod(x, y)) CASE(remainder(x, y)) CASE(quotient(x, y)) \
  CASE(nextafter(x, y)) CASE(exponent(x)) CASE(fraction(x)) CASE(ilogb(x)) CASE(logb(x)) CASE(ldexp(x, (int)b.r)) \
  CASE(round(x)) CASE(llround(x)) CASE(lrint(x)) CASE(kind(pow(x, y))) CASE(kind(atan2(x, y))) CASE(kind(hypot(x, y))) \
  CASE(kind(rsqrt(x))) CASE(kind(rcbrt(x))) CASE(kind(log1p(x))) CASE(kind(acosh(x))) CASE(kind(atanh(x))) CASE(kind(sinpi(x))) \
  CASE(kind(cospi(x))) CASE(kind(erfinv(x))) CASE(kind(erfcinv(x))) CASE(kind(normcdfinv(x))) CASE(kind(lgamma(x))) \
  CASE(kind(cyl_bessel_i1(x)))

SWEEP {
  FUNCTIONS(a.f, b.f)
  FUNCTIONS(a.d, b.d)
  CASE(__saturatef(a.f)) CASE(__frsqrt_rn(a.f)) CASE(__double2uint_ru(a.d)) CASE(__double2ull_rn(a.d)) CASE(__float2uint_rd(a.f))
  CASE(kind(__fdividef(a.f, b.f))) CASE(kind(__expf(a.f))) CASE(kind(__logf(a.f))) CASE(kind(__powf(a.f, fminf(b.f, 1e5f))))
}
