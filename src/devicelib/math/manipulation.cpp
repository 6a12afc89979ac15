// The functions whose results are exact: parts of a number, neighbours, extremes and remainders.
#include "devicelib/math/manipulation.h"

namespace softwarp::devicelib {
namespace {

template <class T>
T frexp(T x, int* exponent) {
  const Decomposed<T> parts(x);
  *exponent = parts.exponent;
  return parts.fraction;
}

template <class T>
int ilogb(T x) {
  using Limits = std::numeric_limits<int>;
  return isInfinite(x) ? Limits::max() : abs(x) > 0 ? Decomposed<T>(x).exponent - 1 : Limits::min();
}

template <class T>
T logb(T x) {
  return x == 0 ? -kInfinity<T> : isFinite(x) ? T(ilogb(x)) : abs(x);
}

template <class T>
T modf(T x, T* whole) {
  *whole = trunc(x);
  return copysign(isInfinite(x) ? 0 : x - trunc(x), x);
}

template <class T>
T nextafter(T x, T y) {
  const T next = x == 0 ? copysign(fromBits<T>(1), y) : fromBits<T>(toBits(x) + ((x < y) == (x > 0) ? 1 : -1));
  return isNan(x) || isNan(y) ? kNan<T> : x == y ? y : next;
}

// Unlike minnum and maxnum, these order the two zeros, as a GPU does.
template <class T>
T fmin(T x, T y) {
  return __builtin_elementwise_minimumnum(x, y);
}

template <class T>
T fmax(T x, T y) {
  return __builtin_elementwise_maximumnum(x, y);
}

template <class T>
T fdim(T x, T y) {
  return x <= y ? 0 : x - y;
}

// Exact while a / b fits the mantissa: the rounded quotient is then at most one too large.
template <class T>
T divideOnce(T a, T b) {
  const T rest = fma(trunc(a / b), -b, a);
  return rest < 0 ? rest + b : rest;
}

template <class T>
T fmod(T x, T y) {
  T a = abs(x);
  const T b = abs(y);
  if (!(a * kEpsilon<T> < b) || isInfinite(b)) [[unlikely]] {
    if (!isFinite(a) || !(b > 0)) return kNan<T>;
    if (isInfinite(b)) return x;
    while (a * kEpsilon<T> > b) {
      const int gap = Decomposed<T>(a).exponent - Decomposed<T>(b).exponent;
      a = divideOnce(a, ldexp(b, atLeast(gap - (kMantissaBits<T> - 1), 0)));
    }
  }
  return copysign(divideOnce(a, b), x);
}

// Like a GPU, gives three bits of the quotient.
template <class T>
T remquo(T x, T y, int* quotient) {
  const T b = abs(y), a = fmod(abs(x), 8 * b), rest = fmod(a, b);
  const int whole = isNan(rest) ? 0 : int(rint((a - rest) / b));
  const bool roundsUp = rest > b - rest || (rest == b - rest && whole % 2 == 1);
  *quotient = ((whole + roundsUp) & 7) * (signBit(x) == signBit(y) ? 1 : -1);
  return timesSignOf(roundsUp ? rest - b : rest, x);
}

template <class T>
T remainder(T x, T y) {
  int quotient = 0;
  return remquo(x, y, &quotient);
}

}  // namespace

SOFTWARP_EXPORT_NAMED(fabs, abs, T, (T x), (x))
SOFTWARP_EXPORT_BINARY(copysign)
SOFTWARP_EXPORT(fma, T, (T x, T y, T z), (x, y, z))
SOFTWARP_EXPORT(frexp, T, (T x, int* exponent), (x, exponent))
SOFTWARP_EXPORT(ldexp, T, (T x, int n), (x, n))
SOFTWARP_EXPORT_NAMED(scalbn, ldexp, T, (T x, int n), (x, n))
SOFTWARP_EXPORT(ilogb, int, (T x), (x))
SOFTWARP_EXPORT_UNARY(logb)
SOFTWARP_EXPORT(modf, T, (T x, T* whole), (x, whole))
SOFTWARP_EXPORT_BINARY(nextafter)
SOFTWARP_EXPORT_BINARY(fmin)
SOFTWARP_EXPORT_BINARY(fmax)
SOFTWARP_EXPORT_BINARY(fdim)
SOFTWARP_EXPORT_BINARY(fmod)
SOFTWARP_EXPORT_BINARY(remainder)
SOFTWARP_EXPORT(remquo, T, (T x, T y, int* quotient), (x, y, quotient))

extern "C" {

float __nv_nanf(const char* /*tag*/) { return kNan<float>; }
double __nv_nan(const char* /*tag*/) { return kNan<double>; }
float __nv_saturatef(float x) { return x > 0 ? atMost(x, 1) : 0; }
uint32_t __nv_double2hiint(double x) { return toBits(x) >> 32; }
uint32_t __nv_double2loint(double x) { return toBits(x); }
double __nv_hiloint2double(uint32_t high, uint32_t low) { return fromBits<double>(uint64_t(high) << 32 | low); }

}  // extern "C"
}  // namespace softwarp::devicelib
