// The three 8-bit floating-point formats, as bits. Values pass through float, which holds them all exactly.
#pragma once

#include "format.h"

namespace __softwarp {

// A sign, an exponent and a fraction, with denormals. The code after `Largest` is infinity, or NaN if it is the last.
template <int FractionBits, unsigned Bias, unsigned Largest>
struct Minifloat {
  static constexpr unsigned kNan = 0x7f, kDroppedBits = 23 - FractionBits, kRebias = (127 - Bias) << 23;
  static constexpr unsigned kSmallestNormal = kRebias + (1 << 23);

  // The float whose last place is worth one denormal step, so that adding it rounds to those steps.
  static __SOFTWARP_HOST_DEVICE float denormalScale() { return bitCast<float>(kSmallestNormal + (kDroppedBits << 23)); }

  static __SOFTWARP_HOST_DEVICE float widen(unsigned char __bits) {
    const unsigned __code = __bits & 0x7f;
    if (__code == kNan || __code > Largest + 1) return bitCast<float>(0x7fffffff);
    const float __denormal = bitCast<float>(bitCast<unsigned>(denormalScale()) + __code) - denormalScale();
    const float __normal = bitCast<float>(__code > Largest ? 0x7f800000 : (__code << kDroppedBits) + kRebias);
    const float __x = __code >> FractionBits ? __normal : __denormal;
    return __bits >> 7 ? -__x : __x;
  }

  template <class Real>
  static __SOFTWARP_HOST_DEVICE unsigned char narrow(Real __value, bool __saturates = true) {
    const unsigned __word = bitCast<unsigned>(oddFloat(__value)), __bits = __word & 0x7fffffff;
    const unsigned __sign = __word >> 31 << 7, __limit = Largest + !__saturates;
    // Only a double's NaN keeps its sign, and what there is room for of its payload.
    const unsigned __quietNan = (Largest + 1) | 1 << (FractionBits - 1) | (__bits >> kDroppedBits & 1);
    if (__bits > 0x7f800000) return sizeof(Real) == 8 ? __sign | __quietNan : kNan;
    const unsigned __denormal = bitCast<unsigned>(bitCast<float>(__bits) + denormalScale()) & 0xff;
    const unsigned __tieToEven = (1 << (kDroppedBits - 1)) - 1 + (__bits >> kDroppedBits & 1);
    const unsigned __code = __bits < kSmallestNormal ? __denormal : (__bits - kRebias + __tieToEven) >> kDroppedBits;
    return __sign | (__code < __limit ? __code : __limit);
  }
};

typedef Minifloat<3, 7, 0x7e> E4M3;
typedef Minifloat<2, 15, 0x7b> E5M2;

// A scale factor: float's exponent field alone. It has no sign, zero or infinity.
struct E8M0 {
  static constexpr unsigned kNan = 0xff, kSmallest = 0x00400000;

  static __SOFTWARP_HOST_DEVICE float widen(unsigned char __bits) {
    return bitCast<float>(__bits == kNan ? 0x7fff0000 : __bits == 0 ? kSmallest : (unsigned)__bits << 23);
  }

  template <class Real>
  static __SOFTWARP_HOST_DEVICE unsigned char narrow(Real __value, bool __saturates = true, bool __roundsUp = true) {
    const unsigned __bits = bitCast<unsigned>(oddFloat(__value)) & 0x7fffffff;
    if (__bits > 0x7f800000) return kNan;
    const unsigned __code = (__bits + (__roundsUp && __bits > kSmallest ? 0x7fffff : 0)) >> 23;
    return __code - (__saturates && __code == kNan);
  }
};

// The first value goes into the low byte.
template <class Format, class Real>
__SOFTWARP_HOST_DEVICE unsigned short narrowPair(Real __low, Real __high) {
  return Format::narrow(__low) | Format::narrow(__high) << 8;
}

template <class Format, class Vector>
__SOFTWARP_HOST_DEVICE unsigned narrowFour(const Vector& __v) {
  return narrowPair<Format>(__v.x, __v.y) | (unsigned)narrowPair<Format>(__v.z, __v.w) << 16;
}

}  // namespace __softwarp
