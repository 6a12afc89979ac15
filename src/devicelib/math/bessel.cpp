// Bessel functions, in double precision for both types. They are rare, so they are the series of Abramowitz and Stegun,
// chapter 9, summed lane by lane.
#include "devicelib/math/exponential.h"
#include "devicelib/math/logarithm.h"

extern "C" void __nv_sincos(double x, double* sine, double* cosine);

namespace softwarp::devicelib {
namespace {

using C = Constants<double>;
using Wide = Pair<double>;

enum class Kind : uint8_t { J, Y, I };

// From here on the asymptotic series reach full precision; below, pairs absorb the power series' cancellation.
constexpr double kAsymptotic = 20;

// 9.1.10, 9.1.11 and 9.6.10, for orders 0 and 1.
double powerSeries(Kind kind, int order, double x) {
  const Wide ratio = exactProduct(x, x).scaled(kind == Kind::I ? 0.25 : -0.25);
  Wide term{order == 0 ? 1 : x / 2}, sum = term;
  Wide harmonics{double(order)}, weightedSum = term * harmonics;  // H(k) + H(k + order)
  for (double k = 1; abs(term.high) > 0x1p-80; ++k) {
    term = term * ratio / Wide{k * (k + order)};
    sum = sum + term;
    if (kind != Kind::Y) continue;
    harmonics = harmonics + Wide{2 * k + order} / Wide{k * (k + order)};
    weightedSum = weightedSum + term * harmonics;
  }
  if (kind != Kind::Y) return sum.high;
  if (order == 1 && x < 0x1p-60) return -2 / C::kPi.high / x;
  const Wide regular = (logPair(ReducedLog<double>(x)) - C::kLn2 + C::kEuler) * sum - weightedSum.scaled(0.5);
  return ((order == 0 ? regular : regular - Wide{1} / Wide{x}) / C::kPi.scaled(0.5)).rounded();
}

// 9.2.5, 9.2.6 and 9.7.1
double asymptoticSeries(Kind kind, int order, double x) {
  constexpr int kTerms = 32;
  double real = 1, imaginary = 0;  // for J and Y, each step also multiplies by i
  for (int k = kTerms; k > 0; --k) {
    const double ratio = (4.0 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k) / x, previous = real;
    real = fma(-ratio, kind == Kind::I ? real : imaginary, 1);
    imaginary = ratio * previous;
  }
  const double envelope = std::numbers::inv_sqrtpi / sqrt(x);
  if (kind == Kind::I) return timesExp(real * envelope * (std::numbers::sqrt2 / 2), {x});

  double sine, cosine;
  __nv_sincos(x, &sine, &cosine);
  // sqrt(2) exp(i phase), turned back a quarter for each order and for Y
  double along = cosine + sine, across = sine - cosine;
  for (int turn = order + (kind == Kind::Y); turn > 0; --turn) {
    const double previous = along;
    along = across;
    across = -previous;
  }
  return envelope * fma(real, along, -imaginary * across);
}

// The Taylor series that Bessel's equation gives, which keeps the relative error small at a zero.
double nearZero(const BesselZero& zero, int order, double x) {
  const double z = zero.x.high, h = (x - z) - zero.x.low;
  double a[4] = {0, 0, 0, zero.slope};  // the latest coefficients, up to degree k + 1
  double tail = 0, power = 1;
  for (int k = 0; k < 10; ++k) {
    const double next = -((k + 1) * (2 * k + 1) * z * a[3] + (k * k + z * z - order) * a[2] + 2 * z * a[1] + a[0]) /
                        (z * z * (k + 1) * (k + 2));
    a[0] = a[1], a[1] = a[2], a[2] = a[3], a[3] = next;
    power *= h;
    tail = fma(next, power, tail);
  }
  return h * (zero.slope + tail);
}

// For orders 0 and 1, and x >= 0.
[[gnu::noinline]] double bessel(Kind kind, int order, double x) {
  if (isNan(x) || isInfinite(x)) return kind == Kind::I ? x : 1 / x;
  if (kind == Kind::Y && x == 0) return -kInfinity<double>;
  if (x >= kAsymptotic) return asymptoticSeries(kind, order, x);
  if (kind != Kind::I && x > 0.5) {
    for (const BesselZero& zero : (kind == Kind::J ? kZerosOfJ : kZerosOfY)[order])
      if (abs(x - zero.x.high) < 0x1p-6) return nearZero(zero, order, x);
  }
  return powerSeries(kind, order, x);
}

// 9.1.27, upwards: stable for Y, and for J while the order stays below x.
double recurUpwards(Kind kind, int order, double x) {
  double below = bessel(kind, 0, x), value = bessel(kind, 1, x);
  if (order == 0) return below;
  for (int k = 1; k < order && isFinite(value); ++k) {
    const double above = fma(2.0 * k / x, value, -below);
    below = value;
    value = above;
  }
  return value;
}

// Above x, J has no zeros, and the ratios of neighbouring orders come from a continued fraction (9.1.73).
[[gnu::noinline]] double besselJ(int order, double x) {
  if (!(x < order) || order < 2) return recurUpwards(Kind::J, order, x);
  const int base = int(x);
  double ratio = 0, product = 1;
  for (double k = order + floor(20 + 6 * sqrt(x)); k > base && product != 0; --k) {
    ratio = x / fma(-x, ratio, 2 * k);
    if (k <= order) product *= ratio;
  }
  return product * recurUpwards(Kind::J, base, x);
}

[[gnu::noinline]] double besselY(int order, double x) { return recurUpwards(Kind::Y, order, x); }

template <class T>
T jn(int order, T x) {
  return order < 0 ? kNan<T> : negatedIfOdd(T(besselJ(order, abs(x))), order & signBit(x));
}

template <class T>
T yn(int order, T x) {
  return order < 0 || x < 0 ? kNan<T> : T(besselY(order, x));
}

// clang-format off
template <class T> T j0(T x) { return T(bessel(Kind::J, 0, abs(x))); }
template <class T> T j1(T x) { return timesSignOf(T(bessel(Kind::J, 1, abs(x))), x); }
template <class T> T y0(T x) { return x < 0 ? kNan<T> : T(bessel(Kind::Y, 0, x)); }
template <class T> T y1(T x) { return x < 0 ? kNan<T> : T(bessel(Kind::Y, 1, x)); }
template <class T> T besselI0(T x) { return T(bessel(Kind::I, 0, abs(x))); }
template <class T> T besselI1(T x) { return copysign(T(bessel(Kind::I, 1, abs(x))), x); }
// clang-format on

}  // namespace

SOFTWARP_EXPORT_UNARY(j0)
SOFTWARP_EXPORT_UNARY(j1)
SOFTWARP_EXPORT_UNARY(y0)
SOFTWARP_EXPORT_UNARY(y1)
SOFTWARP_EXPORT(jn, T, (int order, T x), (order, x))
SOFTWARP_EXPORT(yn, T, (int order, T x), (order, x))
SOFTWARP_EXPORT_NAMED(cyl_bessel_i0, besselI0, T, (T x), (x))
SOFTWARP_EXPORT_NAMED(cyl_bessel_i1, besselI1, T, (T x), (x))

}  // namespace softwarp::devicelib
