// The error function, the normal distribution and their inverses.
#include "devicelib/math/exponential.h"
#include "devicelib/math/logarithm.h"

namespace softwarp::devicelib {
namespace {

template <class T>
constexpr T kSqrt2 = std::numbers::sqrt2_v<T>;

// One polynomial serves all a >= 0 after the change of variable of Shepherd and Laframboise, "Chebyshev approximation
// of (1 + 2x) exp(x^2) erfc x" (1981). The argument is finite.
template <class T>
T erfcxOfMagnitude(T a) {
  constexpr T kCenter = byType<T>(2, 4);
  const T reciprocal = 1 / (a + kCenter), rough = (a - kCenter) * reciprocal;
  const T q = fma(fma(rough, -a, fma(rough + 1, -kCenter, a)), reciprocal, rough);
  const T excess = polynomial(q, Constants<T>::kErfcx), inverse = T(0.5) / (a + T(0.5));
  const T quotient = fma(excess, inverse, inverse);
  return fma(((fma(quotient, -a, 0.5) * 2 - quotient) + excess), inverse, quotient);
}

// Beyond this, both erfc and the normal distribution's tail are zero.
template <class T>
constexpr T kUnderflow = byType<T>(15, 40);

template <class T>
T erfcOfMagnitude(T a) {
  a = atMost(a, kUnderflow<T>);
  return timesExp(erfcxOfMagnitude(a), exactProduct(-a, a));
}

template <class T>
T erfNearZero(T x) {
  return fma(x, polynomial(x * x, Constants<T>::kErf), x);
}

float erf(float x) {
  using C = Constants<float>;
  const float exponent = polynomial(atMost(abs(x), 4) - 1, C::kLog2Erfc);
  const Exponent<float> n(exponent, 1);
  const float r = exponent - n.value();
  const float outer = copysign(fma(-n.power(), fma(r, polynomial(r, C::kExp2), 1), 1), x), inner = erfNearZero(x);
  return abs(x) < 1 ? inner : outer;
}

double erf(double x) { return abs(x) < 1 ? erfNearZero(x) : copysign(1 - erfcOfMagnitude(abs(x)), x); }

template <class T>
T erfc(T x) {
  const T tail = erfcOfMagnitude(abs(x));
  return x == 0 ? 1 : x < 0 ? 2 - tail : tail;
}

template <class T>
T erfcx(T x) {
  const T positive = isInfinite(x) ? 0 : x == 0 ? 1 : erfcxOfMagnitude(abs(x));
  return x < 0 ? timesExp<T>(2, exactProduct(x, x)) - positive : positive;
}

template <class T>
T normcdf(T x) {
  const T a = atMost(abs(x), kUnderflow<T>);
  const T tail = timesExp(erfcxOfMagnitude(a * (kSqrt2<T> / 2)) / 2, exactProduct(a / -2, a));
  return x == 0 ? T(0.5) : x > 0 ? 1 - tail : tail;
}

// The x >= 0 with erf(x) = y and erfc(x) = complement; the smaller of the two is exact. The polynomials follow Giles,
// "Approximating the erfinv function" (2010), and suffice for float. One step of Halley's method makes a double.
template <class T>
double inverseErf(double y, double complement) {
  using C = Constants<double>;
  const double w = -log(fma(complement, y, complement));
  const double x = w < 6 ? y * polynomial(w - 3, C::kErfinvCenter) : sqrt(w) * polynomial(log(w) - 4, C::kErfinvTail);
  if (!(complement > 0)) [[unlikely]]
    return complement == 0 ? kInfinity<double> : kNan<double>;
  if constexpr (kIsFloat<T>) return x;

  double shortfall;  // (y - erf(x)) exp(x^2)
  if (x < 0.9) {
    const double excess = polynomial(x * x, C::kErf);
    shortfall = fma(-x, excess, y < 0.5 ? y - x : (1 - x) - complement) * exp(x * x);
  } else {
    shortfall = erfcxOfMagnitude(x) - timesExp(0x1p-100, exactProduct(x, x)) * (complement * 0x1p100);
  }
  const double step = shortfall * (0.5 / std::numbers::inv_sqrtpi);
  return x + fma(x * step, step, step);
}

template <class T>
double inverseErfc(double y) {
  return timesSignOf(inverseErf<T>(abs(1 - y), y > 1 ? 2 - y : y), 1 - y);
}

template <class T>
T erfinv(T y) {
  return copysign(T(inverseErf<T>(abs(y), 1.0 - abs(y))), y);
}

template <class T>
T erfcinv(T y) {
  return T(inverseErfc<T>(y));
}

template <class T>
T normcdfinv(T p) {
  return T(fma(inverseErfc<T>(2.0 * p), -kSqrt2<double>, 0));
}

}  // namespace

SOFTWARP_EXPORT_UNARY(erf)
SOFTWARP_EXPORT_UNARY(erfc)
SOFTWARP_EXPORT_UNARY(erfcx)
SOFTWARP_EXPORT_UNARY(normcdf)
SOFTWARP_EXPORT_UNARY(erfinv)
SOFTWARP_EXPORT_UNARY(erfcinv)
SOFTWARP_EXPORT_UNARY(normcdfinv)

}  // namespace softwarp::devicelib
