// The trigonometric functions and their inverses.
#include "devicelib/math/trigonometry.h"

namespace softwarp::devicelib {
namespace {

// From here on, three parts of pi no longer reduce the argument accurately.
template <class T>
constexpr T kHuge = byType<T>(0x1p16F, 0x1p36);

// Payne and Hanek's reduction, for |x| >= 1: only the bits of 2 / pi that line up with x's mantissa matter.
Angle<double> reduceHuge(double x) {
  if (!isFinite(x)) return {{kNan<double>}, 0};
  using Wide = unsigned __int128;
  const uint64_t bits = toBits(abs(x)), mantissa = (bits & kMantissaMask<double>) | (kMantissaMask<double> + 1);
  const int position = int(bits >> kMantissaBits<double>) - kBias<double> - kMantissaBits<double> + 62;
  const auto window = [&](int word) {
    const uint64_t* words = kTwoOverPiWords + position / 64 + word;
    return Wide(__builtin_elementwise_fshl(words[0], words[1], uint64_t(position)));
  };
  // Quarter turns modulo 4, with 126 bits after the point.
  const Wide turns = (mantissa * window(0) << 64) + mantissa * window(1) + (mantissa * window(2) >> 64);
  const uint64_t quadrant = uint64_t((turns + (Wide(1) << 125)) >> 126);
  const auto fraction = __int128(turns << 2);
  const auto piece = [&](int shift) { return double(int64_t(fraction >> shift) & ((int64_t(1) << 42) - 1)); };
  const Pair<double> sum = orderedSum(double(int64_t(fraction >> 86)) * 0x1p-42, piece(44) * 0x1p-84);
  const Pair<double> r = (sum + piece(2) * 0x1p-126) * Constants<double>::kPi.scaled(0.5);
  return x < 0 ? Angle<double>{-r, -quadrant} : Angle<double>{r, quadrant};
}

template <class T>
Angle<T> reduce(T x) {
  constexpr auto& kPi = Constants<T>::kPiParts;
  const T biased = fma(x, 1 / kPi[0], kRounder<T> / 2), n = biased - kRounder<T> / 2;  // a multiple of one half
  return {{fma(n, -kPi[2], fma(n, -kPi[1], fma(n, -kPi[0], x))), -0.0}, toBits(biased)};
}

// What `reduce` rounds away. When pi's second part is most of r the estimate is poor, but then tan(r) is well behaved.
Angle<double> withLowPart(Angle<double> angle, double x) {
  constexpr auto& kPi = Constants<double>::kPiParts;
  const double n = fromBits<double>(angle.quadrant) - kRounder<double> / 2;
  const double lost = fma(-n, kPi[2], fma(-n, kPi[1], fma(-n, kPi[0], x) - angle.r.high));
  return {{angle.r.high, abs(angle.r.high) > 0x1p-10 ? lost : 0}, angle.quadrant};
}

template <class T>
T tangent(const Angle<T>& angle) {
  const Pair<T> sine = orderedSum(angle.r.high, angle.sineTail()), cosine = orderedSum<T>(1, angle.cosineTail());
  const Pair<T> numerator = select(angle.quadrant & 1, -cosine, sine);
  const Pair<T> denominator = select(angle.quadrant & 1, sine, cosine);
  if constexpr (kIsFloat<T>) return numerator.high / denominator.high;
  return (numerator / denominator).rounded();
}

[[gnu::noinline]] double sineOfHuge(double x, unsigned quarterTurns) { return reduceHuge(x).sine(quarterTurns); }
[[gnu::noinline]] double tangentOfHuge(double x) { return tangent(reduceHuge(x)); }

template <class T>
T sineOfMagnitude(T a, unsigned quarterTurns) {
  T result = reduce(a).quickSine(quarterTurns);
  if (a >= kHuge<T>) [[unlikely]]
    result = T(sineOfHuge(a, quarterTurns));
  return result;
}

template <class T>
T sin(T x) {
  return timesSignOf(sineOfMagnitude(abs(x), 0), x);
}

template <class T>
T cos(T x) {
  return sineOfMagnitude(abs(x), 1);
}

template <class T>
T tan(T x) {
  const T a = abs(x);
  Angle<T> angle = reduce(a);
  if constexpr (!kIsFloat<T>) angle = withLowPart(angle, a);
  T result = tangent(angle);
  if (a >= kHuge<T>) [[unlikely]]
    result = T(tangentOfHuge(a));
  return timesSignOf(result, x);
}

template <class T>
void sincos(T x, T* sine, T* cosine) {
  *sine = sin(x);
  *cosine = cos(x);
}

template <class T>
void sincospi(T x, T* sine, T* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

// asin(s) = s + tail, where s is |x| up to 1/2, and beyond that the sine of half the complementary angle.
template <class T>
struct ReducedAsin {
  bool isOuter;
  T s, tail;

  explicit ReducedAsin(T x) : isOuter(abs(x) > T(0.5)) {
    const T square = isOuter ? fma(abs(x), -0.5, 0.5) : x * x, root = sqrt(square);
    s = isOuter ? root : abs(x);
    tail = s * square * polynomial(square, Constants<T>::kAsin);
  }

  // halfTurns * pi + factor * asin(s)
  T combine(T halfTurns, T factor) const {
    return fma(factor, s, halfTurns * Constants<T>::kPi.high) + fma(factor, tail, halfTurns * Constants<T>::kPi.low);
  }
};

template <class T>
T asin(T x) {
  const ReducedAsin<T> reduced(x);
  const T outer = reduced.combine(0.5, -2);
  return copysign(reduced.isOuter ? outer : reduced.s + reduced.tail, x);
}

template <class T>
T acos(T x) {
  const ReducedAsin<T> reduced(x);
  return reduced.combine(reduced.isOuter ? T(x < 0) : T(0.5), timesSignOf<T>(reduced.isOuter ? 2 : -1, x));
}

// halfTurns * pi + atan(t), for |t| <= 1
template <class T>
T atanAfter(T halfTurns, T t) {
  constexpr Pair<T> kPi = Constants<T>::kPi;
  const T square = t * t;
  return fma(halfTurns, kPi.high, t + fma(t * square, polynomial(square, Constants<T>::kAtan), halfTurns * kPi.low));
}

template <class T>
T atan(T x) {
  const T a = abs(x), inverse = -1 / a;
  return copysign(atanAfter<T>(a > 1 ? 0.5 : 0, a > 1 ? inverse : a), x);
}

template <class T>
T atan2(T y, T x) {
  const T across = abs(x), up = abs(y);
  const bool isSteep = up > across;
  const T ratio = (isSteep ? -across : up) / (isSteep ? up : across);
  // Two zeros or two infinities divide to NaN.
  const T t = up == across ? T(up != 0) : ratio;
  return copysign(atanAfter(isSteep ? T(0.5) : T(signBit(x)), timesSignOf(t, x)), y);
}

}  // namespace

SOFTWARP_EXPORT_UNARY(sin)
SOFTWARP_EXPORT_UNARY(cos)
SOFTWARP_EXPORT_UNARY(tan)
SOFTWARP_EXPORT_UNARY(sinpi)
SOFTWARP_EXPORT_UNARY(cospi)
SOFTWARP_EXPORT(sincos, void, (T x, T* sine, T* cosine), (x, sine, cosine))
SOFTWARP_EXPORT(sincospi, void, (T x, T* sine, T* cosine), (x, sine, cosine))
SOFTWARP_EXPORT_UNARY(asin)
SOFTWARP_EXPORT_UNARY(acos)
SOFTWARP_EXPORT_UNARY(atan)
SOFTWARP_EXPORT_BINARY(atan2)

}  // namespace softwarp::devicelib
