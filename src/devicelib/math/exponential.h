// exp(x) = 2^n exp(r), where n is the integer nearest x / log(2) and a polynomial gives exp(r).
#pragma once

#include "devicelib/math/constants.h"

namespace softwarp::devicelib {

// The n above, for |n| < 2 * bias. Scaling in two steps lets results overflow and underflow by themselves.
template <class T>
class Exponent {
 public:
  static constexpr T kLimit = 2 * kBias<T> - 1;

  // The integer nearest x * factor.
  Exponent(T x, T factor) : biased_(fma(x, factor, kOffset)) {}

  T value() const { return biased_ - kOffset; }

  // 2^(n + shift), which must be normal.
  T power(int shift = 0) const { return fromBits<T>((toBits(biased_) + (shift - kBias<T>)) << kMantissaBits<T>); }

  // At -kLimit the first factor is zero, which spares exp(-inf) the CPU's slow handling of underflow.
  T scale(T x) const {
    const Bits<T> half = toBits(biased_) >> 1 << kMantissaBits<T>;
    return x * fromBits<T>(half) * fromBits<T>((toBits(biased_) << kMantissaBits<T>)-half);
  }

 private:
  static constexpr T kOffset = kRounder<T> + 2 * kBias<T>;
  T biased_;
};

template <class T>
inline constexpr T kExpLimit = Exponent<T>::kLimit * Constants<T>::kLn2.high;

// x = n log(2) + high + low, where `high` is exact.
template <class T>
struct ReducedExp {
  using C = Constants<T>;
  Exponent<T> n;
  T high, low;

  explicit ReducedExp(T x)
      : n(x, C::kLog2E.high), high(fma(n.value(), -C::kLn2.high, x)), low(n.value() * -C::kLn2.low) {}

  // expm1(high + low) - high
  T tail() const {
    const T r = high + low;
    return fma(r * r, polynomial(r, C::kExpm1), low);
  }
};

template <class T>
T exp(T x) {
  using C = Constants<T>;
  const ReducedExp<T> reduced(clamp(x, -kExpLimit<T>, kExpLimit<T>));
  const T r = fma(reduced.n.value(), -C::kLn2.low, reduced.high);
  return reduced.n.scale(fma(r, polynomial(r, C::kExp), 1));
}

template <class T>
T exp2(T x) {
  x = clamp(x, -Exponent<T>::kLimit, Exponent<T>::kLimit);
  const Exponent<T> n(x, 1);
  const T r = x - n.value();
  return n.scale(fma(r, polynomial(r, Constants<T>::kExp2), 1));
}

// factor * exp(x), rounded once.
template <class T>
T timesExp(T factor, Pair<T> x) {
  ReducedExp<T> reduced(clamp(x.high, -kExpLimit<T>, kExpLimit<T>));
  reduced.low += abs(x.high) < kExpLimit<T> ? x.low : 0;
  const Pair<T> product = exactProduct(factor, reduced.high), sum = orderedSum(factor, product.high);
  return reduced.n.scale(sum.high + (fma(factor, reduced.tail(), product.low) + sum.low));
}

// scale * exp(r) - one, as a pair that is not normalized.
template <class T>
Pair<T> expm1Pair(const ReducedExp<T>& reduced, T scale, T one) {
  const Pair<T> sum = orderedSum(scale - one, scale * reduced.high);
  return {sum.high, fma(scale, reduced.tail(), sum.low)};
}

}  // namespace softwarp::devicelib
