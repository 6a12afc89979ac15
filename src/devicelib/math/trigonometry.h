// Sines and cosines of x = quadrant * pi / 2 + r, for |r| <= pi / 4.
#pragma once

#include "devicelib/math/constants.h"

namespace softwarp::devicelib {

template <class T>
struct Angle {
  Pair<T> r;
  Bits<T> quadrant;  // modulo 4

  // sin(r) - r.high and cos(r) - 1
  T sineTail() const {
    const T square = r.high * r.high;
    return fma(r.high * square, polynomial(square, Constants<T>::kSin), r.low);
  }
  T cosineTail() const {
    const T square = r.high * r.high;
    return fma(square, polynomial(square, Constants<T>::kCos), -r.high * r.low);
  }

  // The sine of the angle after that many more quarter turns; one gives the cosine.
  T sine(unsigned quarterTurns) const { return choose(quarterTurns, r.high + sineTail(), 1 + cosineTail()); }

  // The same, in fewer steps, by ignoring r.low.
  T quickSine(unsigned quarterTurns) const {
    const T square = r.high * r.high;
    return choose(quarterTurns, fma(r.high * square, polynomial(square, Constants<T>::kSin), r.high),
                  fma(square, polynomial(square, Constants<T>::kCos), 1));
  }

  T choose(unsigned quarterTurns, T sine, T cosine) const {
    const Bits<T> turned = quadrant + quarterTurns;
    return negatedIfOdd(turned & 1 ? cosine : sine, turned >> 1);
  }
};

// The angle pi * x.
template <class T>
Angle<T> halfTurns(T x) {
  x = fma(rint(x / 2), -2, x);
  const T biased = fma(x, 2, kRounder<T>);
  return {Constants<T>::kPi * fma(biased - kRounder<T>, -0.5, x), toBits(biased)};
}

template <class T>
T sinpi(T x) {
  const T sine = halfTurns(x).sine(0);
  return sine == 0 ? copysign(0, x) : sine;
}

template <class T>
T cospi(T x) {
  return halfTurns(x).sine(1) + 0;
}

}  // namespace softwarp::devicelib
