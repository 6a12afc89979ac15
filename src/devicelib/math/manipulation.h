// Exact work on a number's exponent.
#pragma once

#include "devicelib/math/real.h"

namespace softwarp::devicelib {

// x = fraction * 2^exponent with 1/2 <= |fraction| < 1. Zero, infinity and NaN are their own fraction.
template <class T>
struct Decomposed {
  T fraction;
  int exponent;

  explicit Decomposed(T x) {
    const bool isDenormal = abs(x) < kSmallestNormal<T>;
    const T normal = abs(x) * (isDenormal ? 1 / kEpsilon<T> : 1);
    const int biased = int(toBits(normal) >> kMantissaBits<T>) - (isDenormal ? kMantissaBits<T> : 0);
    const T magnitude = fromBits<T>((toBits(normal) & kMantissaMask<T>) | toBits(T(0.5)));
    fraction = isPositiveNormal(normal) ? copysign(magnitude, x) : x;
    exponent = isPositiveNormal(normal) ? biased - (kBias<T> - 1) : 0;
  }
};

// Only the second multiplication can round.
template <class T>
T ldexp(T x, int n) {
  constexpr int kLimit = 2 * (kBias<T> - 2);
  const Decomposed<T> parts(x);
  const int exponent = clamp(parts.exponent + clamp(n, -2 * kLimit, 2 * kLimit), -kLimit, kLimit);
  return parts.fraction * powerOfTwo<T>(exponent >> 1) * powerOfTwo<T>(exponent - (exponent >> 1));
}

}  // namespace softwarp::devicelib
