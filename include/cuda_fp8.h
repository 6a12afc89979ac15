/* 8-bit floating-point numbers (e4m3 and e5m2) and scale factors (e8m0), which are only stored and converted. */
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;
enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

#ifdef __cplusplus

#include "softwarp/half/float8.h"

#define __SOFTWARP_FORMAT __softwarp::E4M3
#define __SOFTWARP_TYPE(count) __nv_fp8##count##_e4m3
#include "softwarp/half/float8_types.def"

#define __SOFTWARP_FORMAT __softwarp::E5M2
#define __SOFTWARP_TYPE(count) __nv_fp8##count##_e5m2
#include "softwarp/half/float8_types.def"

#define __SOFTWARP_FORMAT __softwarp::E8M0
#define __SOFTWARP_TYPE(count) __nv_fp8##count##_e8m0
#include "softwarp/half/float8_types.def"

/* `widen` makes a float or a double of a Source. */
#define __SOFTWARP_TO_FP8(name, Source, Pair, widen)                                                              \
  __SOFTWARP_HOST_DEVICE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(Source __x, __nv_saturation_t __saturate,    \
                                                                     __nv_fp8_interpretation_t __kind) {          \
    return __kind == __NV_E4M3 ? __softwarp::E4M3::narrow(widen(__x), __saturate == __NV_SATFINITE)               \
                               : __softwarp::E5M2::narrow(widen(__x), __saturate == __NV_SATFINITE);              \
  }                                                                                                               \
  __SOFTWARP_HOST_DEVICE __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(Pair __x, __nv_saturation_t __saturate, \
                                                                          __nv_fp8_interpretation_t __kind) {     \
    return __nv_cvt_##name##_to_fp8(Source{__x.x}, __saturate, __kind) |                                          \
           __nv_cvt_##name##_to_fp8(Source{__x.y}, __saturate, __kind) << 8;                                      \
  }
__SOFTWARP_TO_FP8(double, double, double2, double)
__SOFTWARP_TO_FP8(float, float, float2, float)
__SOFTWARP_TO_FP8(halfraw, __half_raw, __half2_raw, __half2float)
__SOFTWARP_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __bfloat162float)
#undef __SOFTWARP_TO_FP8

#define __SOFTWARP_TO_E8M0(name, Source, pairName, Pair, widen)                                                       \
  __SOFTWARP_HOST_DEVICE __nv_fp8_storage_t __nv_cvt_##name##_to_e8m0(Source __x, __nv_saturation_t __saturate,       \
                                                                      cudaRoundMode __rounding) {                     \
    return __softwarp::E8M0::narrow(widen(__x), __saturate == __NV_SATFINITE, __rounding == cudaRoundPosInf);         \
  }                                                                                                                   \
  __SOFTWARP_HOST_DEVICE __nv_fp8x2_storage_t __nv_cvt_##pairName##_to_e8m0x2(Pair __x, __nv_saturation_t __saturate, \
                                                                              cudaRoundMode __rounding) {             \
    return __nv_cvt_##name##_to_e8m0(Source{__x.x}, __saturate, __rounding) |                                         \
           __nv_cvt_##name##_to_e8m0(Source{__x.y}, __saturate, __rounding) << 8;                                     \
  }
__SOFTWARP_TO_E8M0(double, double, double2, double2, double)
__SOFTWARP_TO_E8M0(float, float, float2, float2, float)
__SOFTWARP_TO_E8M0(bfloat16raw, __nv_bfloat16_raw, bfloat162raw, __nv_bfloat162_raw, __bfloat162float)
#undef __SOFTWARP_TO_E8M0

__SOFTWARP_HOST_DEVICE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t __x, __nv_fp8_interpretation_t __kind) {
  return __float2half(__kind == __NV_E4M3 ? __softwarp::E4M3::widen(__x) : __softwarp::E5M2::widen(__x));
}

__SOFTWARP_HOST_DEVICE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t __x,
                                                              __nv_fp8_interpretation_t __kind) {
  return __half2_raw{__nv_cvt_fp8_to_halfraw(__x, __kind).x, __nv_cvt_fp8_to_halfraw(__x >> 8, __kind).x};
}

__SOFTWARP_HOST_DEVICE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __x) {
  return __nv_bfloat16_raw{(unsigned short)(__softwarp::bitCast<unsigned>(__softwarp::E8M0::widen(__x)) >> 16)};
}

__SOFTWARP_HOST_DEVICE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __x) {
  return __nv_bfloat162_raw{__nv_cvt_e8m0_to_bf16raw(__x).x, __nv_cvt_e8m0_to_bf16raw(__x >> 8).x};
}

#define __CUDA_FP8_TYPES_EXIST__

#endif
