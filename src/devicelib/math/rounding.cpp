// Arithmetic and conversions in the four rounding modes. The CPU's mode is never changed: a result is rounded to
// nearest, and moved to its neighbour if the sign of the error says so.
#include "devicelib/math/manipulation.h"
#include "devicelib/math/pair.h"

namespace softwarp::devicelib {
namespace {

enum class Mode : uint8_t { Nearest, Zero, Up, Down };

// `shortfall` has the sign of the exact result minus `nearest`; it is zero or NaN if nothing was rounded.
template <Mode M, class T, class Error>
T directed(T nearest, Error shortfall) {
  const bool isTooLarge = signBit(nearest) ? shortfall > 0 : shortfall < 0;
  const bool moves = M == Mode::Up ? shortfall > 0 : M == Mode::Down ? shortfall < 0 : M == Mode::Zero && isTooLarge;
  return moves ? fromBits<T>(toBits(nearest) + (isTooLarge ? -1 : 1)) : nearest;
}

// A value with the sign of a * b + c. Scaling the product to about 1 keeps underflow from hiding a difference.
template <class T>
T signOfFma(T a, T b, T c) {
  const Decomposed<T> first(a), second(b), addend(c);
  const int gap = clamp(addend.exponent - first.exponent - second.exponent, -4, 4);
  return fma(first.fraction, second.fraction, addend.fraction * powerOfTwo<T>(gap));
}

// An exact zero sum is negative when rounding down, so that mode mirrors rounding up.
template <Mode M, class T>
T add(T a, T b) {
  if constexpr (M == Mode::Down) return -add<Mode::Up>(-a, -b);
  const Pair<T> sum = abs(a) > abs(b) ? orderedSum(a, b) : orderedSum(b, a);
  return directed<M>(sum.high, sum.low);
}

template <Mode M, class T>
T subtract(T a, T b) {
  return add<M>(a, -b);
}

template <Mode M, class T>
T multiply(T a, T b) {
  return directed<M>(a * b, signOfFma(a, b, -(a * b)));
}

template <Mode M, class T>
T divide(T a, T b) {
  return directed<M>(a / b, timesSignOf(signOfFma(-(a / b), b, a), b));
}

template <Mode M, class T>
T reciprocal(T a) {
  return divide<M>(T(1), a);
}

template <Mode M, class T>
T squareRoot(T a) {
  return directed<M>(sqrt(a), signOfFma(-sqrt(a), sqrt(a), a));
}

// The error is from Boldo and Muller, "Exact and approximated error of the FMA" (2011), on operands scaled as above.
template <Mode M, class T>
T fusedMultiplyAdd(T a, T b, T c) {
  if constexpr (M == Mode::Down) return -fusedMultiplyAdd<Mode::Up>(-a, b, -c);
  constexpr int kNegligible = 3 * kMantissaBits<T>;
  const T nearest = fma(a, b, c);
  const Decomposed<T> first(a), second(b), addend(c);
  const int exponent = first.exponent + second.exponent, gap = addend.exponent - exponent;
  const Pair<T> product = exactProduct(first.fraction, second.fraction);
  const Pair<T> low = exactSum(addend.fraction * powerOfTwo<T>(clamp(gap, -kNegligible, kNegligible)), product.low);
  const Pair<T> high = exactSum(product.high, low.high);
  const T shortfall = ((high.high - ldexp(nearest, -exponent)) + high.low) + low.low;
  const bool addendDominates = product.high == 0 || (c != 0 && gap > kNegligible);
  return directed<M>(nearest, !isFinite(a) || !isFinite(b) || !isFinite(c) ? 0
                              : addendDominates                            ? product.high
                                                                           : shortfall);
}

template <Mode M>
float narrow(double x) {
  return directed<M>(float(x), x - float(x));
}

// The integer's two halves are exact as doubles.
template <Mode M, class T, class Integer>
T fromInteger(Integer n) {
  const T nearest = T(n);
  if constexpr (sizeof(n) == 4) {
    return directed<M>(nearest, double(n) - nearest);
  } else {
    return directed<M>(nearest, fma(double(n >> 32), 0x1p32, -nearest) + double(uint32_t(n)));
  }
}

// Saturates. NaN becomes zero from float to 32 bits, and otherwise the top bit alone.
template <Mode M, class Integer, class T>
Integer toInteger(T x) {
  using Limits = std::numeric_limits<Integer>;
  constexpr Integer kFromNan = sizeof(T) == 4 && sizeof(Integer) == 4 ? 0 : Integer(1) << (sizeof(Integer) * 8 - 1);
  constexpr T kTooLarge = powerOfTwo<T>(Limits::digits), kLargest = fromBits<T>(toBits(kTooLarge) - 1);
  const T whole = M == Mode::Nearest ? rint(x) : M == Mode::Up ? ceil(x) : M == Mode::Down ? floor(x) : x;
  const auto inRange = Integer(whole > T(Limits::min()) ? atMost(whole, kLargest) : T(Limits::min()));
  return isNan(x) ? kFromNan : whole >= kTooLarge ? Limits::max() : inRange;
}

// Adding one half itself would round the number just below it up.
template <class T>
T round(T x) {
  return trunc(x + copysign(T(0.5) - kEpsilon<T> / 4, x));
}

template <class T>
int64_t llround(T x) {
  return toInteger<Mode::Zero, int64_t>(round(x));
}

template <class T>
int64_t llrint(T x) {
  return toInteger<Mode::Nearest, int64_t>(x);
}

}  // namespace

SOFTWARP_EXPORT_UNARY(floor)
SOFTWARP_EXPORT_UNARY(ceil)
SOFTWARP_EXPORT_UNARY(trunc)
SOFTWARP_EXPORT_UNARY(rint)
SOFTWARP_EXPORT_UNARY(round)
SOFTWARP_EXPORT(llround, int64_t, (T x), (x))
SOFTWARP_EXPORT(llrint, int64_t, (T x), (x))

// The expression sees the mode as kMode.
#define SOFTWARP_EXPORT_MODE(symbol, mode, Result, parameters, ...) \
  extern "C" Result symbol parameters {                             \
    constexpr Mode kMode = Mode::mode;                              \
    return __VA_ARGS__;                                             \
  }
#define SOFTWARP_EXPORT_MODES(name, ...)                       \
  SOFTWARP_EXPORT_MODE(__nv_##name##_rn, Nearest, __VA_ARGS__) \
  SOFTWARP_EXPORT_MODE(__nv_##name##_rz, Zero, __VA_ARGS__)    \
  SOFTWARP_EXPORT_MODE(__nv_##name##_ru, Up, __VA_ARGS__)      \
  SOFTWARP_EXPORT_MODE(__nv_##name##_rd, Down, __VA_ARGS__)
#define SOFTWARP_EXPORT_CONVERSIONS(T, name, Integer)                             \
  SOFTWARP_EXPORT_MODES(T##2##name, Integer, (T x), toInteger<kMode, Integer>(x)) \
  SOFTWARP_EXPORT_MODES(name##2##T, T, (Integer n), fromInteger<kMode, T>(n))
#define SOFTWARP_EXPORT_ARITHMETIC(T, prefix, fmaName)                                 \
  SOFTWARP_EXPORT_MODES(prefix##add, T, (T a, T b), add<kMode>(a, b))                  \
  SOFTWARP_EXPORT_MODES(prefix##sub, T, (T a, T b), subtract<kMode>(a, b))             \
  SOFTWARP_EXPORT_MODES(prefix##mul, T, (T a, T b), multiply<kMode>(a, b))             \
  SOFTWARP_EXPORT_MODES(prefix##div, T, (T a, T b), divide<kMode>(a, b))               \
  SOFTWARP_EXPORT_MODES(prefix##rcp, T, (T a), reciprocal<kMode>(a))                   \
  SOFTWARP_EXPORT_MODES(prefix##sqrt, T, (T a), squareRoot<kMode>(a))                  \
  SOFTWARP_EXPORT_MODES(fmaName, T, (T a, T b, T c), fusedMultiplyAdd<kMode>(a, b, c)) \
  SOFTWARP_EXPORT_CONVERSIONS(T, int, int32_t)                                         \
  SOFTWARP_EXPORT_CONVERSIONS(T, uint, uint32_t)                                       \
  SOFTWARP_EXPORT_CONVERSIONS(T, ll, int64_t)                                          \
  SOFTWARP_EXPORT_CONVERSIONS(T, ull, uint64_t)

SOFTWARP_EXPORT_ARITHMETIC(float, f, fmaf)
SOFTWARP_EXPORT_ARITHMETIC(double, d, fma)
SOFTWARP_EXPORT_MODES(fmaf_ieee, float, (float a, float b, float c), fusedMultiplyAdd<kMode>(a, b, c))
SOFTWARP_EXPORT_MODES(double2float, float, (double x), narrow<kMode>(x))

}  // namespace softwarp::devicelib
