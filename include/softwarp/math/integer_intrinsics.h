// Integer intrinsics: bit counts, wide and narrow products, byte permutes, funnel shifts and packed dot products.
#pragma once

#include <vector_types.h>

#include "float_intrinsics.h"

// clang-format off
__SOFTWARP_FORWARD1(unsigned, __brev, __nv_brev, unsigned)
__SOFTWARP_FORWARD1(unsigned long long, __brevll, __nv_brevll, unsigned long long)
__SOFTWARP_FORWARD1(int, __clz, __nv_clz, int)
__SOFTWARP_FORWARD1(int, __clzll, __nv_clzll, long long)
__SOFTWARP_FORWARD1(int, __ffs, __nv_ffs, int)
__SOFTWARP_FORWARD1(int, __ffsll, __nv_ffsll, long long)
__SOFTWARP_FORWARD1(int, __popc, __nv_popc, unsigned)
__SOFTWARP_FORWARD1(int, __popcll, __nv_popcll, unsigned long long)
__SOFTWARP_FORWARD1(unsigned short, __nv_bswap16, __builtin_bswap16, unsigned short)
__SOFTWARP_FORWARD1(unsigned, __nv_bswap32, __builtin_bswap32, unsigned)
__SOFTWARP_FORWARD1(unsigned long long, __nv_bswap64, __builtin_bswap64, unsigned long long)
__SOFTWARP_FORWARD2(int, __hadd, __nv_hadd, int)
__SOFTWARP_FORWARD2(int, __rhadd, __nv_rhadd, int)
__SOFTWARP_FORWARD2(unsigned, __uhadd, __nv_uhadd, unsigned)
__SOFTWARP_FORWARD2(unsigned, __urhadd, __nv_urhadd, unsigned)
__SOFTWARP_FORWARD2(int, __mul24, __nv_mul24, int)
__SOFTWARP_FORWARD2(unsigned, __umul24, __nv_umul24, unsigned)
__SOFTWARP_FORWARD2(int, __mulhi, __nv_mulhi, int)
__SOFTWARP_FORWARD2(unsigned, __umulhi, __nv_umulhi, unsigned)
__SOFTWARP_FORWARD2(long long, __mul64hi, __nv_mul64hi, long long)
__SOFTWARP_FORWARD2(unsigned long long, __umul64hi, __nv_umul64hi, unsigned long long)
__SOFTWARP_FORWARD3(unsigned, __byte_perm, __nv_byte_perm, unsigned)
__SOFTWARP_FORWARD3(unsigned, __usad, __nv_usad, unsigned)
// clang-format on

__SOFTWARP_DEVICE_MATH unsigned __sad(int __a, int __b, unsigned __c) { return __nv_sad(__a, __b, __c); }
__SOFTWARP_DEVICE_MATH unsigned __fns(unsigned __mask, unsigned __base, int __offset) {
  return __nvvm_fns(__mask, __base, __offset);
}

__SOFTWARP_DEVICE_MATH unsigned __funnelshift_l(unsigned __lo, unsigned __hi, unsigned __shift) {
  return __builtin_elementwise_fshl(__hi, __lo, __shift);
}
__SOFTWARP_DEVICE_MATH unsigned __funnelshift_r(unsigned __lo, unsigned __hi, unsigned __shift) {
  return __builtin_elementwise_fshr(__hi, __lo, __shift);
}
__SOFTWARP_DEVICE_MATH unsigned __funnelshift_lc(unsigned __lo, unsigned __hi, unsigned __shift) {
  return __shift < 32 ? __funnelshift_l(__lo, __hi, __shift) : __lo;
}
__SOFTWARP_DEVICE_MATH unsigned __funnelshift_rc(unsigned __lo, unsigned __hi, unsigned __shift) {
  return __shift < 32 ? __funnelshift_r(__lo, __hi, __shift) : __hi;
}

// The sums are unsigned because they wrap.
#define __SOFTWARP_DOT_PRODUCTS(Word, Bytes, Halves)                                        \
  __SOFTWARP_DEVICE_MATH Word __dp4a(Bytes __a, Bytes __b, Word __c) {                      \
    return (unsigned)__c + (__a.x * __b.x + __a.y * __b.y + __a.z * __b.z + __a.w * __b.w); \
  }                                                                                         \
  __SOFTWARP_DEVICE_MATH Word __dp2a_lo(Halves __a, Bytes __b, Word __c) {                  \
    return (unsigned)__c + (__a.x * __b.x + __a.y * __b.y);                                 \
  }                                                                                         \
  __SOFTWARP_DEVICE_MATH Word __dp2a_hi(Halves __a, Bytes __b, Word __c) {                  \
    return (unsigned)__c + (__a.x * __b.z + __a.y * __b.w);                                 \
  }                                                                                         \
  __SOFTWARP_DOT_PRODUCT_OF_WORDS(__dp4a, Word, Bytes, Bytes)                               \
  __SOFTWARP_DOT_PRODUCT_OF_WORDS(__dp2a_lo, Word, Halves, Bytes)                           \
  __SOFTWARP_DOT_PRODUCT_OF_WORDS(__dp2a_hi, Word, Halves, Bytes)
#define __SOFTWARP_DOT_PRODUCT_OF_WORDS(name, Word, A, B)                     \
  __SOFTWARP_DEVICE_MATH Word name(Word __a, Word __b, Word __c) {            \
    return name(__builtin_bit_cast(A, __a), __builtin_bit_cast(B, __b), __c); \
  }
__SOFTWARP_DOT_PRODUCTS(int, char4, short2)
__SOFTWARP_DOT_PRODUCTS(unsigned, uchar4, ushort2)
#undef __SOFTWARP_DOT_PRODUCTS
#undef __SOFTWARP_DOT_PRODUCT_OF_WORDS
