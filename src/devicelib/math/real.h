// What the math library knows about float and double, and the operations that vector units have for both.
//
// Each function is written once, as a template, and inlined into kernels where lanes run it in step. So the common path
// has no branches or tables, and rare inputs sit behind an [[unlikely]] test. Every fused multiply-add is spelled out,
// which gives the same bits on every CPU.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace softwarp::devicelib {

template <class T>
inline constexpr bool kIsFloat = std::is_same_v<T, float>;

template <class T>
using Bits = std::conditional_t<kIsFloat<T>, uint32_t, uint64_t>;

template <class T>
using Same = std::type_identity_t<T>;

template <class T>
constexpr T byType(float forFloat, double forDouble) {
  return kIsFloat<T> ? T(forFloat) : T(forDouble);
}

// clang-format off
template <class T> inline constexpr int kMantissaBits = std::numeric_limits<T>::digits - 1;
template <class T> inline constexpr int kBias = std::numeric_limits<T>::max_exponent - 1;
template <class T> inline constexpr int kSignShift = sizeof(T) * 8 - 1;
template <class T> inline constexpr Bits<T> kMantissaMask = (Bits<T>(1) << kMantissaBits<T>) - 1;
template <class T> inline constexpr T kInfinity = std::numeric_limits<T>::infinity();
template <class T> inline constexpr T kSmallestNormal = std::numeric_limits<T>::min();
template <class T> inline constexpr T kEpsilon = std::numeric_limits<T>::epsilon();

// The NaNs that a GPU produces.
template <class T> inline constexpr T kNan = std::bit_cast<T>(Bits<T>(kIsFloat<T> ? 0x7fffffff : 0xfff8000000000000));

// Adding this rounds to an integer, which is then in the low bits of the sum.
template <class T> inline constexpr T kRounder = T(1.5) / kEpsilon<T>;

template <class T> constexpr Bits<T> toBits(T x) { return std::bit_cast<Bits<T>>(x); }
template <class T> constexpr T fromBits(Same<Bits<T>> bits) { return std::bit_cast<T>(bits); }

template <class T> T fma(T a, Same<T> b, Same<T> c) { return __builtin_elementwise_fma(a, b, c); }
template <class T> T abs(T x) { return __builtin_elementwise_abs(x); }
template <class T> T sqrt(T x) { return __builtin_elementwise_sqrt(x); }
template <class T> T rint(T x) { return __builtin_elementwise_rint(x); }
template <class T> T trunc(T x) { return __builtin_elementwise_trunc(x); }
template <class T> T floor(T x) { return __builtin_elementwise_floor(x); }
template <class T> T ceil(T x) { return __builtin_elementwise_ceil(x); }
template <class T> T copysign(Same<T> magnitude, T sign) { return __builtin_elementwise_copysign(magnitude, sign); }
template <class T> bool isNan(T x) { return __builtin_isunordered(x, T(0)); }
template <class T> bool isInfinite(T x) { return abs(x) == kInfinity<T>; }
template <class T> bool isFinite(T x) { return abs(x) < kInfinity<T>; }
template <class T> bool signBit(T x) { return toBits(x) >> kSignShift<T>; }

// A NaN in x comes through.
template <class T> T atMost(T x, Same<T> limit) { return x > limit ? limit : x; }
template <class T> T atLeast(T x, Same<T> limit) { return x < limit ? limit : x; }
template <class T> T clamp(T x, Same<T> low, Same<T> high) { return atMost(atLeast(x, low), high); }
// clang-format on

template <class T>
bool isPositiveNormal(T x) {
  return toBits(x) - toBits(kSmallestNormal<T>) < toBits(kInfinity<T>) - toBits(kSmallestNormal<T>);
}

// Only the lowest bit of `parity` counts.
template <class T>
T negatedIfOdd(T x, Same<Bits<T>> parity) {
  return fromBits<T>(toBits(x) ^ parity << kSignShift<T>);
}

template <class T>
T timesSignOf(T x, T sign) {
  return fromBits<T>(toBits(x) ^ (toBits(sign) & toBits(T(-0.0))));
}

// The exponent must be that of a normal number.
template <class T>
constexpr T powerOfTwo(int exponent) {
  return fromBits<T>(Bits<T>(exponent + kBias<T>) << kMantissaBits<T>);
}

template <class T, int Terms>
T polynomial(T x, const T (&coefficients)[Terms]) {
  T sum = coefficients[Terms - 1];
#pragma unroll
  for (int k = Terms - 2; k >= 0; --k) sum = fma(sum, x, coefficients[k]);
  return sum;
}

}  // namespace softwarp::devicelib

// Define libdevice's float and double entry points for a template of the same name. The signature may mention T.
#define SOFTWARP_EXPORT_AS(symbol, Type, function, Result, parameters, arguments) \
  namespace symbol##_scope {                                                      \
    using T = Type;                                                               \
    extern "C" Result symbol parameters { return function arguments; }            \
  }
#define SOFTWARP_EXPORT_NAMED(name, ...) \
  SOFTWARP_EXPORT_AS(__nv_##name##f, float, __VA_ARGS__) SOFTWARP_EXPORT_AS(__nv_##name, double, __VA_ARGS__)
#define SOFTWARP_EXPORT(name, ...) SOFTWARP_EXPORT_NAMED(name, name, __VA_ARGS__)
#define SOFTWARP_EXPORT_UNARY(name) SOFTWARP_EXPORT(name, T, (T x), (x))
#define SOFTWARP_EXPORT_BINARY(name) SOFTWARP_EXPORT(name, T, (T x, T y), (x, y))
