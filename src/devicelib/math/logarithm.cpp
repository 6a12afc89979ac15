// The logarithms and the inverse hyperbolic functions.
#include "devicelib/math/logarithm.h"

namespace softwarp::devicelib {
namespace {

// Beyond this, x^2 + 1 is x^2.
template <class T>
constexpr T kLarge = 1 / kEpsilon<T>;

template <class T>
T log10(T x) {
  const ReducedLog<T> reduced(x);
  return reduced.combine(Constants<T>::kShortLog10Of2, Constants<T>::kLog10E, reduced.tail());
}

// log(1 + x) + doublings * log(2)
template <class T>
T log1p(T x, Same<T> doublings = 0) {
  const T sum = 1 + x;
  ReducedLog<T> reduced(sum);
  const bool isSmall = reduced.e == 0;
  const T lost = isSmall ? 0 : (x - (sum - 1)) / sum;
  reduced.f = isSmall ? x : reduced.f;
  reduced.e += doublings;
  const T result = reduced.combine(Constants<T>::kShortLn2, {1}, reduced.tail() + lost);
  return abs(x) < kEpsilon<T> / 4 ? x : result;
}

template <class T>
T asinh(T x) {
  const T a = abs(x);
  const bool isLarge = a > kLarge<T>;
  return copysign(log1p(isLarge ? a : fma(a, a / (1 + sqrt(fma(a, a, 1))), a), isLarge), x);
}

template <class T>
T acosh(T x) {
  const T t = x - 1;
  const bool isLarge = x > kLarge<T>;
  return x < 1 ? kNan<T> : log1p(isLarge ? t : t + sqrt(fma(t, t, 2 * t)), isLarge);
}

template <class T>
T atanh(T x) {
  const T a = abs(x), ratio = 2 * a / (1 - a);
  return copysign(log1p(a < T(0.5) ? fma(ratio, a, 2 * a) : ratio) / 2, x);
}

}  // namespace

SOFTWARP_EXPORT_UNARY(log)
SOFTWARP_EXPORT_UNARY(log2)
SOFTWARP_EXPORT_UNARY(log10)
SOFTWARP_EXPORT_UNARY(log1p)
SOFTWARP_EXPORT_UNARY(asinh)
SOFTWARP_EXPORT_UNARY(acosh)
SOFTWARP_EXPORT_UNARY(atanh)

}  // namespace softwarp::devicelib
