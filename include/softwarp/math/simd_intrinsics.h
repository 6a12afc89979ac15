// SIMD within a word: each intrinsic applies one expression to the four bytes or two halfwords of its operands.
#pragma once

namespace __softwarp {

template <class Field>
__host__ __device__ inline int saturatedField(int __value) {
  return (max)((int)std::numeric_limits<Field>::min(), (min)(__value, (int)std::numeric_limits<Field>::max()));
}

}  // namespace __softwarp

// The expression sees the fields as the ints __a, __b and __c. `fold` says how its values make up the result.
#define __SOFTWARP_PACK(value) __result |= ((unsigned)(value) & ~(~0u << 8 * sizeof(__F))) << __shift
#define __SOFTWARP_SUM(value) __result += (value)
#define __SOFTWARP_EACH_FIELD(Field, fold, x, y, z, expression)                                  \
  {                                                                                              \
    typedef Field __F;                                                                           \
    unsigned __result = 0;                                                                       \
    _Pragma("unroll") for (int __shift = 0; __shift < 32; __shift += 8 * sizeof(__F)) {          \
      const int __a = (__F)(x >> __shift), __b = (__F)(y >> __shift), __c = (__F)(z >> __shift); \
      (void)__b, (void)__c;                                                                      \
      fold(expression);                                                                          \
    }                                                                                            \
    return __result;                                                                             \
  }
#define __SOFTWARP_SIMD1(name, Field, fold, expression) \
  __SOFTWARP_DEVICE_MATH unsigned name(unsigned __x) __SOFTWARP_EACH_FIELD(Field, fold, __x, 0, 0, expression)
#define __SOFTWARP_SIMD2(name, Field, fold, expression)            \
  __SOFTWARP_DEVICE_MATH unsigned name(unsigned __x, unsigned __y) \
      __SOFTWARP_EACH_FIELD(Field, fold, __x, __y, 0, expression)
#define __SOFTWARP_WIDTHS(define, name, sign, fold, expression) \
  define(name##2, sign short, fold, expression) define(name##4, sign char, fold, expression)
#define __SOFTWARP_UNARY(name, expression) \
  __SOFTWARP_WIDTHS(__SOFTWARP_SIMD1, name, signed, __SOFTWARP_PACK, expression)
#define __SOFTWARP_BINARY(name, sign, expression) \
  __SOFTWARP_WIDTHS(__SOFTWARP_SIMD2, name, sign, __SOFTWARP_PACK, expression)
#define __SOFTWARP_SIGNS(name, expression) \
  __SOFTWARP_BINARY(name##s, signed, expression) __SOFTWARP_BINARY(name##u, unsigned, expression)
#define __SOFTWARP_ORDER(name, relation) \
  __SOFTWARP_SIGNS(__vset##name, __a relation __b) __SOFTWARP_SIGNS(__vcmp##name, -(int)(__a relation __b))

// clang-format off
__SOFTWARP_UNARY(__vabs, ::abs(__a))
__SOFTWARP_UNARY(__vabsss, __softwarp::saturatedField<__F>(::abs(__a)))
__SOFTWARP_UNARY(__vneg, -__a)
__SOFTWARP_UNARY(__vnegss, __softwarp::saturatedField<__F>(-__a))
__SOFTWARP_BINARY(__vadd, unsigned, __a + __b)
__SOFTWARP_BINARY(__vaddss, signed, __softwarp::saturatedField<__F>(__a + __b))
__SOFTWARP_BINARY(__vaddus, unsigned, __softwarp::saturatedField<__F>(__a + __b))
__SOFTWARP_BINARY(__vsub, unsigned, __a - __b)
__SOFTWARP_BINARY(__vsubss, signed, __softwarp::saturatedField<__F>(__a - __b))
__SOFTWARP_BINARY(__vsubus, unsigned, __softwarp::saturatedField<__F>(__a - __b))
__SOFTWARP_BINARY(__vhaddu, unsigned, (__a + __b) >> 1)
__SOFTWARP_BINARY(__vseteq, unsigned, __a == __b)
__SOFTWARP_BINARY(__vsetne, unsigned, __a != __b)
__SOFTWARP_BINARY(__vcmpeq, unsigned, -(__a == __b))
__SOFTWARP_BINARY(__vcmpne, unsigned, -(__a != __b))
__SOFTWARP_ORDER(lt, <)
__SOFTWARP_ORDER(le, <=)
__SOFTWARP_ORDER(gt, >)
__SOFTWARP_ORDER(ge, >=)
__SOFTWARP_SIGNS(__vabsdiff, ::abs(__a - __b))
__SOFTWARP_SIGNS(__vavg, (__a + __b + (__a + __b >= 0)) >> 1)
__SOFTWARP_SIGNS(__vmin, (min)(__a, __b))
__SOFTWARP_SIGNS(__vmax, (max)(__a, __b))
__SOFTWARP_WIDTHS(__SOFTWARP_SIMD2, __vsads, signed, __SOFTWARP_SUM, ::abs(__a - __b))
__SOFTWARP_WIDTHS(__SOFTWARP_SIMD2, __vsadu, unsigned, __SOFTWARP_SUM, ::abs(__a - __b))

// The dynamic-programming intrinsics, which the host has too.
#define __SOFTWARP_DPX static __host__ __device__ inline
#define __SOFTWARP_DPX_WORD(name, __F, expression) __SOFTWARP_DPX __F name(__F __a, __F __b, __F __c) { return expression; }
#define __SOFTWARP_DPX_PAIR(name, Field, expression)                       \
  __SOFTWARP_DPX unsigned name(unsigned __x, unsigned __y, unsigned __z) \
      __SOFTWARP_EACH_FIELD(Field, __SOFTWARP_PACK, __x, __y, __z, expression)
#define __SOFTWARP_DPX_TERNARY(name, pick, first)                                                    \
  __SOFTWARP_DPX_WORD(name##_s32, int, (pick)((int)(first), __c))                                      \
  __SOFTWARP_DPX_WORD(name##_u32, unsigned, (pick)(first, __c))                                        \
  __SOFTWARP_DPX_WORD(name##_s32_relu, int, (max)(name##_s32(__a, __b, __c), 0))                           \
  __SOFTWARP_DPX_PAIR(name##_s16x2, short, (pick)((int)(__F)(first), __c))                               \
  __SOFTWARP_DPX_PAIR(name##_u16x2, unsigned short, (pick)((int)(__F)(first), __c))                      \
  __SOFTWARP_DPX_PAIR(name##_s16x2_relu, short, (max)((pick)((int)(__F)(first), __c), 0))
#define __SOFTWARP_DPX_WITH_PREDICATES(pick, relation, sign, Word, Field)                                         \
  __SOFTWARP_DPX Word __vib##pick##_##sign##32(Word __a, Word __b, bool* __first) {                                   \
    return (*__first = __a relation __b) ? __a : __b;                                                                     \
  }                                                                                                               \
  __SOFTWARP_DPX unsigned __vib##pick##_##sign##16x2(unsigned __a, unsigned __b, bool* __high, bool* __low) {         \
    *__high = (Field)(__a >> 16) relation (Field)(__b >> 16), *__low = (Field)__a relation (Field)__b;                    \
    return __vi##pick##3_##sign##16x2(__a, __b, __b);                                                                   \
  }
#define __SOFTWARP_DPX_FAMILY(pick, relation)                                                                     \
  __SOFTWARP_DPX_TERNARY(__vi##pick##3, pick, (pick)(__a, __b))                                                       \
  __SOFTWARP_DPX_TERNARY(__viadd##pick, pick, (unsigned)__a + __b)                                                    \
  __SOFTWARP_DPX int __vi##pick##_s32_relu(int __a, int __b) { return __vi##pick##3_s32_relu(__a, __b, __b); }              \
  __SOFTWARP_DPX unsigned __vi##pick##_s16x2_relu(unsigned __a, unsigned __b) { return __vi##pick##3_s16x2_relu(__a, __b, __b); } \
  __SOFTWARP_DPX_WITH_PREDICATES(pick, relation, s, int, short)                                                   \
  __SOFTWARP_DPX_WITH_PREDICATES(pick, relation, u, unsigned, unsigned short)
__SOFTWARP_DPX_FAMILY(min, <=)
__SOFTWARP_DPX_FAMILY(max, >=)
// clang-format on

#undef __SOFTWARP_UNARY
#undef __SOFTWARP_BINARY
