// Floating-point intrinsics: fast approximations, explicit rounding modes, conversions and reinterpretations.
#pragma once

#define __SOFTWARP_FORWARD1(Result, name, target, A) \
  __SOFTWARP_DEVICE_MATH Result name(A __a) { return target(__a); }
#define __SOFTWARP_FORWARD2(Result, name, target, A) \
  __SOFTWARP_DEVICE_MATH Result name(A __a, A __b) { return target(__a, __b); }
#define __SOFTWARP_FORWARD3(Result, name, target, A) \
  __SOFTWARP_DEVICE_MATH Result name(A __a, A __b, A __c) { return target(__a, __b, __c); }
#define __SOFTWARP_ROUNDED(arity, Result, name, A)                              \
  __SOFTWARP_FORWARD##arity(Result, __##name##_rn, __nv_##name##_rn, A)         \
      __SOFTWARP_FORWARD##arity(Result, __##name##_rz, __nv_##name##_rz, A)     \
          __SOFTWARP_FORWARD##arity(Result, __##name##_ru, __nv_##name##_ru, A) \
              __SOFTWARP_FORWARD##arity(Result, __##name##_rd, __nv_##name##_rd, A)
#define __SOFTWARP_REINTERPRET(To, name, From) \
  __SOFTWARP_DEVICE_MATH To name(From __a) { return __builtin_bit_cast(To, __a); }

extern "C" __device__ float __nv_fast_tanhf(float);

// clang-format off
__SOFTWARP_FORWARD1(float, __cosf, __nv_fast_cosf, float)
__SOFTWARP_FORWARD1(float, __exp10f, __nv_fast_exp10f, float)
__SOFTWARP_FORWARD1(float, __expf, __nv_fast_expf, float)
__SOFTWARP_FORWARD1(float, __log10f, __nv_fast_log10f, float)
__SOFTWARP_FORWARD1(float, __log2f, __nv_fast_log2f, float)
__SOFTWARP_FORWARD1(float, __logf, __nv_fast_logf, float)
__SOFTWARP_FORWARD1(float, __sinf, __nv_fast_sinf, float)
__SOFTWARP_FORWARD1(float, __tanf, __nv_fast_tanf, float)
__SOFTWARP_FORWARD1(float, __tanhf, __nv_fast_tanhf, float)
__SOFTWARP_FORWARD2(float, __fdividef, __nv_fast_fdividef, float)
__SOFTWARP_FORWARD2(float, __powf, __nv_fast_powf, float)
__SOFTWARP_FORWARD1(float, __saturatef, __nv_saturatef, float)
__SOFTWARP_FORWARD1(float, __frsqrt_rn, __nv_frsqrt_rn, float)

__SOFTWARP_ROUNDED(2, float, fadd, float)
__SOFTWARP_ROUNDED(2, float, fsub, float)
__SOFTWARP_ROUNDED(2, float, fmul, float)
__SOFTWARP_ROUNDED(2, float, fdiv, float)
__SOFTWARP_ROUNDED(1, float, frcp, float)
__SOFTWARP_ROUNDED(1, float, fsqrt, float)
__SOFTWARP_ROUNDED(2, double, dadd, double)
__SOFTWARP_ROUNDED(2, double, dsub, double)
__SOFTWARP_ROUNDED(2, double, dmul, double)
__SOFTWARP_ROUNDED(2, double, ddiv, double)
__SOFTWARP_ROUNDED(1, double, drcp, double)
__SOFTWARP_ROUNDED(1, double, dsqrt, double)
__SOFTWARP_ROUNDED(3, float, fmaf, float)
__SOFTWARP_ROUNDED(3, float, fmaf_ieee, float)
__SOFTWARP_ROUNDED(3, double, fma, double)

__SOFTWARP_ROUNDED(1, float, double2float, double)
__SOFTWARP_ROUNDED(1, int, float2int, float)
__SOFTWARP_ROUNDED(1, float, int2float, int)
__SOFTWARP_ROUNDED(1, unsigned, float2uint, float)
__SOFTWARP_ROUNDED(1, float, uint2float, unsigned)
__SOFTWARP_ROUNDED(1, long long, float2ll, float)
__SOFTWARP_ROUNDED(1, float, ll2float, long long)
__SOFTWARP_ROUNDED(1, unsigned long long, float2ull, float)
__SOFTWARP_ROUNDED(1, float, ull2float, unsigned long long)
__SOFTWARP_ROUNDED(1, int, double2int, double)
__SOFTWARP_FORWARD1(double, __int2double_rn, __nv_int2double_rn, int)
__SOFTWARP_ROUNDED(1, unsigned, double2uint, double)
__SOFTWARP_FORWARD1(double, __uint2double_rn, __nv_uint2double_rn, unsigned)
__SOFTWARP_ROUNDED(1, long long, double2ll, double)
__SOFTWARP_ROUNDED(1, double, ll2double, long long)
__SOFTWARP_ROUNDED(1, unsigned long long, double2ull, double)
__SOFTWARP_ROUNDED(1, double, ull2double, unsigned long long)

__SOFTWARP_REINTERPRET(int, __float_as_int, float)
__SOFTWARP_REINTERPRET(unsigned, __float_as_uint, float)
__SOFTWARP_REINTERPRET(float, __int_as_float, int)
__SOFTWARP_REINTERPRET(float, __uint_as_float, unsigned)
__SOFTWARP_REINTERPRET(long long, __double_as_longlong, double)
__SOFTWARP_REINTERPRET(double, __longlong_as_double, long long)
__SOFTWARP_FORWARD1(int, __double2hiint, __nv_double2hiint, double)
__SOFTWARP_FORWARD1(int, __double2loint, __nv_double2loint, double)
__SOFTWARP_FORWARD2(double, __hiloint2double, __nv_hiloint2double, int)

__SOFTWARP_FORWARD1(int, __finitef, __builtin_isfinite, float)
__SOFTWARP_FORWARD1(int, __finite, __builtin_isfinite, double)
__SOFTWARP_FORWARD1(int, __isfinited, __builtin_isfinite, double)
__SOFTWARP_FORWARD1(int, __isinff, __builtin_isinf, float)
__SOFTWARP_FORWARD1(int, __isinf, __builtin_isinf, double)
__SOFTWARP_FORWARD1(int, __isnanf, __builtin_isnan, float)
__SOFTWARP_FORWARD1(int, __isnan, __builtin_isnan, double)
__SOFTWARP_FORWARD1(int, __signbitf, __builtin_signbit, float)
__SOFTWARP_FORWARD1(int, __signbit, __builtin_signbit, double)
__SOFTWARP_FORWARD1(int, __signbitd, __builtin_signbit, double)

// clang-format on

__SOFTWARP_DEVICE_MATH void __sincosf(float __x, float* __sine, float* __cosine) {
  __nv_fast_sincosf(__x, __sine, __cosine);
}
