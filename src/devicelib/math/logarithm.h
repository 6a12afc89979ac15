// log(x) = e log(2) + log(1 + f), where 1 + f lies between sqrt(1/2) and sqrt(2).
#pragma once

#include <numbers>

#include "devicelib/math/constants.h"

namespace softwarp::devicelib {

// For zero, infinity, NaN and negative numbers, `e` is the logarithm and `f` is finite.
template <class T>
struct ReducedLog {
  T e, f;

  explicit ReducedLog(T x) {
    constexpr T kInteger = 1 / kEpsilon<T>;
    constexpr Bits<T> kLowest = toBits(std::numbers::sqrt2_v<T> / 2);
    T offset = -(kInteger + kBias<T>);
    if (!isPositiveNormal(x)) [[unlikely]] {
      const T special = x == 0 ? -kInfinity<T> : kNan<T>, denormal = offset - kMantissaBits<T>;
      const T positive = x < 1 ? denormal : x;
      offset = x > 0 ? positive : special;
      x *= kInteger;
    }
    const Bits<T> shifted = toBits(x) + (toBits(T(1)) - kLowest);
    e = fromBits<T>(toBits(kInteger) | shifted >> kMantissaBits<T>) + offset;
    f = fromBits<T>((shifted & kMantissaMask<T>)+kLowest) - 1;
  }

  // log(1 + f) - f
  T tail() const {
    if constexpr (kIsFloat<T>) {
      return f * f * polynomial(f, Constants<T>::kLog1p);
    } else {
      const T s = f / (2 + f), square = s * s;
      return s * fma(square, polynomial(square, Constants<T>::kAtanh), -f);
    }
  }

  // e * perExponent + (f + rest) * perUnit, with the leading terms added exactly.
  T combine(Pair<T> perExponent, Pair<T> perUnit, T rest) const {
    const T whole = e * perExponent.high, sum = fma(f, perUnit.high, whole);
    const T lost = fma(f, perUnit.high, whole - sum);
    const T small = perUnit.low == 0 ? lost : fma(f, perUnit.low, lost);
    return isFinite(e) ? sum + fma(rest, perUnit.high, fma(e, perExponent.low, small)) : e;
  }
};

template <class T>
T log(T x) {
  const ReducedLog<T> reduced(x);
  if constexpr (kIsFloat<T>) {
    const T f = reduced.f;
    return fma(reduced.e, Constants<T>::kLn2.high, fma(f * f, polynomial(f, Constants<T>::kLog1p), f));
  } else {
    return reduced.combine(Constants<T>::kShortLn2, {1}, reduced.tail());
  }
}

template <class T>
T log2(T x) {
  constexpr Pair<T> kLog2E = Constants<T>::kLog2E;
  const ReducedLog<T> reduced(x);
  return reduced.e + fma(reduced.f, kLog2E.high, fma(reduced.f, kLog2E.low, reduced.tail() * kLog2E.high));
}

// With a relative error near 2^-65, for a finite e.
inline Pair<double> logPair(const ReducedLog<double>& reduced) {
  using C = Constants<double>;
  const Pair<double> s = Pair<double>{reduced.f} / orderedSum(2.0, reduced.f), square = s * s;
  const Pair<double> series = orderedSum(C::kTwoThirds.high, square.high * polynomial(square.high, C::kLongAtanh));
  const Pair<double> cubic = square * s * Pair<double>{series.high, series.low + C::kTwoThirds.low};
  const Pair<double> linear = orderedSum(reduced.e * C::kShortLn2.high, 2 * s.high);
  const Pair<double> sum = orderedSum(linear.high, cubic.high);
  return orderedSum(sum.high, fma(reduced.e, C::kShortLn2.low, fma(s.low, 2, cubic.low) + linear.low + sum.low));
}

inline Pair<double> logPair(Pair<double> x) { return logPair(ReducedLog<double>(x.high)) + x.low / x.high; }

}  // namespace softwarp::devicelib
