// The exponentials and the hyperbolic functions.
#include "devicelib/math/exponential.h"

namespace softwarp::devicelib {
namespace {

// A little past the overflow of exp(x) / 2.
template <class T>
constexpr T kOverflow = byType<T>(89.5F, 710.6);

template <class T>
T exp10(T x) {
  return timesExp<T>(1, Constants<T>::kLn10 * x);
}

// Works on a quarter of the result, since 2^n itself may overflow.
template <class T>
T expm1(T x) {
  const ReducedExp<T> reduced(clamp(x, -40, kOverflow<T>));
  const T result = 4 * expm1Pair<T>(reduced, reduced.n.power(-2), 0.25).rounded();
  return abs(x) < kEpsilon<T> / 4 ? x : result;
}

// With x = n log(2) + r, the addition formulas need no division and cancel nothing. All is halved, as above.
template <class T>
struct Hyperbolic {
  T halfCoshN, halfSinhN;
  T r, sinhTail, coshTail;  // sinh = r + sinhTail and cosh = 1 + coshTail

  explicit Hyperbolic(T x) {
    const ReducedExp<T> reduced(atMost(abs(x), kOverflow<T>));
    const T rising = reduced.n.power(-2);
    const T falling = fromBits<T>(2 * toBits(T(0.25)) - toBits(atMost(rising, 0x1p60)));
    const T whole = reduced.high + reduced.low, square = whole * whole;
    halfCoshN = rising + falling;
    halfSinhN = rising - falling;
    r = reduced.high;
    sinhTail = fma(whole * square, polynomial(square, Constants<T>::kSinh), reduced.low);
    coshTail = square * polynomial(square, Constants<T>::kCosh);
  }

  T combine(T withCosh, T withSinh) const {
    return 2 * (withCosh + fma(withSinh, r, fma(withSinh, sinhTail, withCosh * coshTail)));
  }
};

template <class T>
T sinh(T x) {
  const Hyperbolic<T> parts(x);
  return abs(x) < kEpsilon<T> ? x : copysign(parts.combine(parts.halfSinhN, parts.halfCoshN), x);
}

template <class T>
T cosh(T x) {
  const Hyperbolic<T> parts(x);
  return parts.combine(parts.halfCoshN, parts.halfSinhN);
}

float tanh(float x) {
  using C = Constants<float>;
  const float a = atMost(abs(x), 10), square = a * a;
  const Exponent<float> n(a, 2 * C::kLog2E.high);
  const float r = fma(n.value(), -C::kLn2.high, 2 * a);
  const float large = 1 - 2 / fma(n.power(), fma(r, polynomial(r, C::kExp), 1), 1);
  const float small = fma(a * square, polynomial(square, C::kTanh), a);
  return copysign(a < 0.625F ? small : large, x);
}

double tanh(double x) {
  const ReducedExp<double> reduced(2 * atMost(abs(x), 20));
  const Pair<double> loose = expm1Pair(reduced, reduced.n.power(), 1.0), numerator = orderedSum(loose.high, loose.low);
  return abs(x) < kEpsilon<double> ? x : copysign((numerator / (numerator + 2)).rounded(), x);
}

}  // namespace

SOFTWARP_EXPORT_UNARY(exp)
SOFTWARP_EXPORT_UNARY(exp2)
SOFTWARP_EXPORT_UNARY(exp10)
SOFTWARP_EXPORT_UNARY(expm1)
SOFTWARP_EXPORT_UNARY(sinh)
SOFTWARP_EXPORT_UNARY(cosh)
SOFTWARP_EXPORT_UNARY(tanh)

}  // namespace softwarp::devicelib
