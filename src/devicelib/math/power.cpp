// Powers, roots and Euclidean norms.
#include "devicelib/math/exponential.h"
#include "devicelib/math/logarithm.h"

namespace softwarp::devicelib {
namespace {

// Double precision costs about as much as pairs of floats would, and makes powers of small integers exact.
float powOfMagnitude(float x, float y) {
  using C = Constants<double>;
  const ReducedLog<float> reduced(x);
  const double f = reduced.f, s = f / (2 + f);
  const double exponent = clamp(y * fma(s, polynomial(s * s, C::kShortAtanh), reduced.e), -200, 200);
  const Exponent<double> n(exponent, 1);
  const double r = exponent - n.value();
  return float(fma(r, polynomial(r, C::kShortExp2), 1) * n.power());
}

double powOfMagnitude(double x, double y) {
  const ReducedLog<double> reduced(x);
  return timesExp(1.0, select(isFinite(reduced.e), logPair(reduced), {reduced.e}) * y);
}

template <class T>
T pow(T x, T y) {
  // Programs write squares this way, and the test vanishes when y is a constant.
  if (y == 2) [[unlikely]]
    return x * x;
  T result = powOfMagnitude(abs(x), y);
  if (!isPositiveNormal(x) || !isFinite(y)) [[unlikely]] {
    const bool isInteger = trunc(y) == y, isOdd = isInteger && trunc(y / 2) * 2 != y;
    if (isOdd) result = copysign(result, x);
    if (x < 0 && isFinite(x) && !isInteger) result = kNan<T>;
    if (y == 0 || x == 1 || (x == -1 && isInfinite(y))) result = 1;
  }
  return result;
}

// Small exponents, usually constants, are multiplied out.
double powi(double x, int n) { return n >= 0 && n <= 3 ? (n & 1 ? x : 1) * (n & 2 ? x * x : 1) : pow<double>(x, n); }

// The divider works beside the multipliers, which kernels keep busy; on Zen 5 this beats every Newton iteration.
template <class T>
T rsqrt(T x) {
  return 1 / sqrt(x);
}

// |x| = a * scale^3 and estimate = a^(-1/3), to more than half the precision.
template <class T>
struct CubeRoot {
  T a, scale, estimate;

  explicit CubeRoot(T x) {
    constexpr int kHighWord = sizeof(T) * 8 - 32;
    constexpr uint32_t kGuess = kIsFloat<T> ? 0x54a21d2a : 0x553ef0ff;
    const bool isTiny = abs(x) < kSmallestNormal<T> * T(0x1p60);
    a = abs(x) * (isTiny ? T(0x1p90) : 1);
    scale = copysign(isTiny ? T(0x1p-30) : 1, x);
    estimate = fromBits<T>(Bits<T>(kGuess - uint32_t(toBits(a) >> kHighWord) / 3) << kHighWord);
    refine();
    refine();
  }

  void refine() {
    const T error = fma(-a * estimate, estimate * estimate, 1);
    estimate = fma(estimate * error, fma(error, T(2) / 9, T(1) / 3), estimate);
  }
};

template <class T>
T cbrt(T x) {
  const CubeRoot<T> root(x);
  const T inverseSquare = root.estimate * root.estimate, guess = root.a * inverseSquare;
  const T result = fma(fma(-guess * guess, guess, root.a), inverseSquare * (T(1) / 3), guess) * root.scale;
  return isPositiveNormal(root.a) ? result : x;
}

template <class T>
T rcbrt(T x) {
  CubeRoot<T> root(x);
  root.refine();
  return (isPositiveNormal(root.a) ? root.estimate : 1 / root.a) / root.scale;
}

// The sum of squares, scaled by a power of two so that it can neither overflow nor underflow.
template <class T>
struct SquaredNorm {
  T largest = 0, scale;
  Pair<T> sum{0};

  SquaredNorm(int count, const T* values) {
    for (int k = 0; k < count; ++k) largest = atLeast(largest, abs(values[k]));
    const T inRange = clamp(largest, kSmallestNormal<T>, 1 / kSmallestNormal<T>);
    scale = fromBits<T>(2 * toBits(T(1)) - (toBits(inRange) & ~kMantissaMask<T>));
    for (int k = 0; k < count; ++k) {
      const Pair<T> square = exactProduct(values[k] * scale, values[k] * scale);
      sum = k == 0 ? square : sum + square;
    }
  }
};

template <class T>
T norm(int count, const T* values) {
  const SquaredNorm<T> squared(count, values);
  return isInfinite(squared.largest) ? kInfinity<T> : sqrt(squared.sum.high) / squared.scale;
}

template <class T>
T rnorm(int count, const T* values) {
  const SquaredNorm<T> squared(count, values);
  const T guess = rsqrt(squared.sum.high);
  const Pair<T> one = squared.sum * guess * guess;
  const T refined = fma(guess / 2, (1 - one.high) - one.low, guess) * squared.scale;
  return isInfinite(squared.largest) ? 0 : isInfinite(guess) ? guess : refined;
}

template <class T, class... Rest>
T normOf(T first, Rest... rest) {
  const T values[] = {first, rest...};
  return norm(1 + sizeof...(rest), values);
}

template <class T, class... Rest>
T rnormOf(T first, Rest... rest) {
  const T values[] = {first, rest...};
  return rnorm(1 + sizeof...(rest), values);
}

}  // namespace

#define SOFTWARP_EXPORT_NORMS(name, ...) \
  SOFTWARP_EXPORT_NAMED(name, normOf, T, __VA_ARGS__) SOFTWARP_EXPORT_NAMED(r##name, rnormOf, T, __VA_ARGS__)

SOFTWARP_EXPORT_BINARY(pow)
SOFTWARP_EXPORT_AS(__nv_powi, double, powi, T, (T x, int n), (x, n))
SOFTWARP_EXPORT_UNARY(sqrt)
SOFTWARP_EXPORT_UNARY(rsqrt)
SOFTWARP_EXPORT_UNARY(cbrt)
SOFTWARP_EXPORT_UNARY(rcbrt)
SOFTWARP_EXPORT(norm, T, (int count, const T* values), (count, values))
SOFTWARP_EXPORT(rnorm, T, (int count, const T* values), (count, values))
SOFTWARP_EXPORT_NORMS(hypot, (T x, T y), (x, y))
SOFTWARP_EXPORT_NORMS(norm3d, (T x, T y, T z), (x, y, z))
SOFTWARP_EXPORT_NORMS(norm4d, (T x, T y, T z, T w), (x, y, z, w))

extern "C" float __nv_frsqrt_rn(float x) { return float(rsqrt<double>(x)); }

}  // namespace softwarp::devicelib
