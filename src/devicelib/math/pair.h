// Numbers of twice the precision, as unevaluated sums (Dekker, "A floating-point technique for extending the available
// precision", 1971). They hold finite values only.
#pragma once

#include "devicelib/math/real.h"

namespace softwarp::devicelib {

template <class T>
struct Pair {
  T high;
  T low = 0;

  T rounded() const { return high + low; }
  constexpr Pair operator-() const { return {-high, -low}; }
  constexpr Pair scaled(T powerOfTwo) const { return {high * powerOfTwo, low * powerOfTwo}; }
};

// Exact when `larger` is zero or has an exponent no smaller than the other's.
template <class T>
Pair<T> orderedSum(T larger, Same<T> smaller) {
  const T sum = larger + smaller;
  return {sum, smaller - (sum - larger)};
}

template <class T>
Pair<T> exactSum(T a, Same<T> b) {
  const T sum = a + b, bPart = sum - a;
  return {sum, (a - (sum - bPart)) + (b - bPart)};
}

template <class T>
Pair<T> exactProduct(T a, Same<T> b) {
  const T product = a * b;
  return {product, fma(a, b, -product)};
}

template <class T>
Pair<T> operator+(Pair<T> a, Same<T> b) {
  const Pair<T> sum = exactSum(a.high, b);
  return orderedSum(sum.high, sum.low + a.low);
}

template <class T>
Pair<T> operator+(Pair<T> a, Pair<T> b) {
  const Pair<T> sum = exactSum(a.high, b.high);
  return orderedSum(sum.high, sum.low + (a.low + b.low));
}

template <class T>
Pair<T> operator-(Pair<T> a, Pair<T> b) {
  return a + -b;
}

template <class T>
Pair<T> operator*(Pair<T> a, Same<T> b) {
  const Pair<T> product = exactProduct(a.high, b);
  return {product.high, fma(a.low, b, product.low)};
}

template <class T>
Pair<T> operator*(Pair<T> a, Pair<T> b) {
  const Pair<T> product = a * b.high;
  return {product.high, fma(a.high, b.low, product.low)};
}

template <class T>
Pair<T> operator/(Pair<T> a, Pair<T> b) {
  const T reciprocal = 1 / b.high, quotient = a.high * reciprocal;
  return {quotient, fma(-quotient, b.low, fma(-quotient, b.high, a.high) + a.low) * reciprocal};
}

template <class T>
Pair<T> select(bool condition, Pair<T> a, Pair<T> b) {
  return {condition ? a.high : b.high, condition ? a.low : b.low};
}

}  // namespace softwarp::devicelib
