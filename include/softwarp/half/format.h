// The two 16-bit floating-point formats, as bits. Their arithmetic is done in float, which has more than twice their
// precision, so that rounding twice is harmless. The header is plain C++, for host compilers and inline PTX too.
#pragma once

#include "../gpu.h"

namespace __softwarp {

enum class Rounding { rn, rz, ru, rd };

// Every operation that gives a NaN gives this one, in both formats.
constexpr unsigned short kNan16 = 0x7fff;

template <class To, class From>
__SOFTWARP_HOST_DEVICE To bitCast(From __from) {
  return __builtin_bit_cast(To, __from);
}

struct Binary16 {
  typedef float Product;  // holds the product of any two values exactly
  typedef unsigned ProductBits;
  static constexpr bool kHasFloatRange = false;
  static constexpr unsigned short kOne = 0x3c00, kInfinity = 0x7c00;

#ifdef __CUDA_ARCH__
  static __SOFTWARP_HOST_DEVICE float widen(unsigned short __bits) { return bitCast<_Float16>(__bits); }
  static __SOFTWARP_HOST_DEVICE unsigned short nearest(float __x) { return bitCast<unsigned short>((_Float16)__x); }
#else
  // The host may have no instruction for these. A denormal is a multiple of 2^-24, as are the floats from 1/2 to 1.
  static __SOFTWARP_HOST_DEVICE float widen(unsigned short __bits) {
    const unsigned __magnitude = __bits & 0x7fff, __rebias = __magnitude >= kInfinity ? 0x70000000 : 0x38000000;
    const float __x = __magnitude < 0x400 ? __magnitude / 16777216.0f : bitCast<float>((__magnitude << 13) + __rebias);
    return __bits >> 15 ? -__x : __x;
  }
  static __SOFTWARP_HOST_DEVICE unsigned short nearest(float __x) {
    const unsigned __bits = bitCast<unsigned>(__x) & 0x7fffffff, __sign = bitCast<unsigned>(__x) >> 31 << 15;
    if (__bits >= 0x47800000) return __sign | kInfinity;
    if (__bits < 0x38800000) return __sign | (bitCast<unsigned>(bitCast<float>(__bits) + 0.5f) & 0x7ff);
    return __sign | (__bits - 0x38000000 + 0xfff + (__bits >> 13 & 1)) >> 13;
  }
#endif
};

struct Bfloat16 {
  typedef double Product;
  typedef unsigned long long ProductBits;
  static constexpr bool kHasFloatRange = true;
  static constexpr unsigned short kOne = 0x3f80, kInfinity = 0x7f80;

  static __SOFTWARP_HOST_DEVICE float widen(unsigned short __bits) { return bitCast<float>((unsigned)__bits << 16); }
  static __SOFTWARP_HOST_DEVICE unsigned short nearest(float __x) {
    const unsigned __bits = bitCast<unsigned>(__x);
    return (__bits + 0x7fff + (__bits >> 16 & 1)) >> 16;
  }
};

// Rounding to odd keeps a trace of what was lost in the last bit, so that a later rounding to fewer bits is correct
// (Boldo and Melquiond, "When double rounding is odd", 2005). `lost` has the sign of the exact value minus `nearest`.
template <class Word, class Real, class Lost>
__SOFTWARP_HOST_DEVICE Real madeOdd(Real __nearest, Lost __lost) {
  const Word __bits = bitCast<Word>(__nearest);
  const bool __tooLarge = (__lost < 0) != bool(__bits >> (8 * sizeof(Word) - 1));
  return __lost < 0 || __lost > 0 ? bitCast<Real>(Word(__bits - __tooLarge) | 1) : __nearest;
}

__SOFTWARP_HOST_DEVICE float oddFloat(float __x) { return __x; }
__SOFTWARP_HOST_DEVICE float oddFloat(double __x) { return madeOdd<unsigned>((float)__x, __x - (float)__x); }

template <class Format>
__SOFTWARP_HOST_DEVICE float toFloat(unsigned short __bits) {
  if (!Format::kHasFloatRange) {
    __SOFTWARP_ON_GPU(53, float __wide; asm("cvt.f32.f16 %0, %1;" : "=f"(__wide) : "h"(__bits)); return __wide)
  }
  const float __x = Format::widen(__bits);
  return Format::kHasFloatRange || __x == __x ? __x : bitCast<float>(0x7fffffff);
}

template <class Format, Rounding Mode = Rounding::rn, class Real>
__SOFTWARP_HOST_DEVICE unsigned short narrow(Real __value) {
  const float __x = oddFloat(__value);
  if (Mode == Rounding::rn && sizeof(Real) == 4 && Format::kHasFloatRange) {
    __SOFTWARP_ON_GPU(80, unsigned short __narrow; asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(__narrow) : "f"(__x));
                      return __narrow)
  } else if (Mode == Rounding::rn && sizeof(Real) == 4) {
    __SOFTWARP_ON_GPU(53, unsigned short __narrow; asm("cvt.rn.f16.f32 %0, %1;" : "=h"(__narrow) : "f"(__x));
                      return __narrow)
  }
  unsigned short __bits = Format::nearest(__x);
  if (Mode != Rounding::rn) {
    const float __nearest = Format::widen(__bits);
    const bool __down = Mode == Rounding::rd || (Mode == Rounding::rz && __x > 0);
    if (__down ? __nearest > __x : __nearest < __x) __bits += __down == (__x > 0) ? -1 : 1;
  }
  // Only the conversion from double to binary16 keeps a NaN's sign and payload.
  const unsigned __word = bitCast<unsigned>(__x);
  const bool __keepsNan = sizeof(Real) == 8 && !Format::kHasFloatRange;
  return __x == __x ? __bits : __keepsNan ? (__word >> 16 & 0x8000) | (__word >> 13 & 0x7fff) : kNan16;
}

// Exact, or else rounded to odd.
template <class Integer>
__SOFTWARP_HOST_DEVICE double oddDouble(Integer __n) {
  if (sizeof(Integer) < 8 || __builtin_fabs((double)__n) <= 1e15) return __n;
  return (__n & ~Integer(0x7ff)) | (__n & 0x7ff ? 0x800 : 0);
}

template <class Format, Rounding Mode = Rounding::rn, class Integer>
__SOFTWARP_HOST_DEVICE unsigned short fromInteger(Integer __n) {
  // An integer that a float has to round is beyond binary16's range anyway.
  if (!Format::kHasFloatRange || sizeof(Integer) <= 2) return narrow<Format, Mode>((float)__n);
  return narrow<Format, Mode>(oddDouble(__n));
}

// Saturates. NaN becomes zero, or the top bit alone in 64 bits.
template <class Integer, Rounding Mode>
__SOFTWARP_HOST_DEVICE Integer toInteger(float __x) {
  constexpr bool __isSigned = Integer(-1) < Integer(1);
  constexpr Integer __largest = Integer(~0ull >> (64 - 8 * sizeof(Integer) + __isSigned)),
                    __smallest = Integer(~__largest);
  const float __whole = Mode == Rounding::rn   ? __builtin_rintf(__x)
                        : Mode == Rounding::ru ? __builtin_ceilf(__x)
                        : Mode == Rounding::rd ? __builtin_floorf(__x)
                                               : __x;
  if (__x != __x) return sizeof(Integer) == 8 ? Integer(1ull << 63) : 0;
  return __whole >= (float)__largest ? __largest : __whole <= (float)__smallest ? __smallest : (Integer)__whole;
}

template <class Format>
__SOFTWARP_HOST_DEVICE unsigned short fusedMultiplyAdd(unsigned short __a, unsigned short __b, unsigned short __c) {
  typedef typename Format::Product Product;
  const Product __product = (Product)Format::widen(__a) * Format::widen(__b), __addend = Format::widen(__c);
  const Product __sum = __product + __addend, __part = __sum - __product;
  const Product __lost = (__product - (__sum - __part)) + (__addend - __part);
  return narrow<Format>(madeOdd<typename Format::ProductBits>(__sum, __lost));
}

template <class Format>
__SOFTWARP_HOST_DEVICE bool isNan(unsigned short __bits) {
  return (__bits & 0x7fff) > Format::kInfinity;
}

// The larger or smaller operand, counting -0 as below +0 and ignoring a NaN.
template <class Format, bool Larger>
__SOFTWARP_HOST_DEVICE unsigned short extremum(unsigned short __a, unsigned short __b) {
  const bool __firstIsLarger = __a & __b & 0x8000 ? __a<__b : (short)__a>(short) __b;
  if (isNan<Format>(__b)) return isNan<Format>(__a) ? kNan16 : __a;
  return __firstIsLarger == Larger && !isNan<Format>(__a) ? __a : __b;
}

template <class Format>
__SOFTWARP_HOST_DEVICE unsigned short clampedToUnit(unsigned short __bits) {
  return __bits > Format::kInfinity ? 0 : __bits > Format::kOne ? (unsigned short)Format::kOne : __bits;
}

// Adds to one value, or to both of a pair, and returns what was there.
template <class Format, class Word>
__SOFTWARP_HOST_DEVICE Word atomicAddHalves(Word* __address, Word __addend) {
  Word __seen = __atomic_load_n(__address, __ATOMIC_RELAXED), __sum;
  do {
    __sum = narrow<Format>(Format::widen(__seen) + Format::widen(__addend));
    if (sizeof(Word) == 4)
      __sum |= (unsigned)narrow<Format>(Format::widen(__seen >> 16) + Format::widen(__addend >> 16)) << 16;
  } while (!__atomic_compare_exchange_n(__address, &__seen, __sum, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return __seen;
}

}  // namespace __softwarp
