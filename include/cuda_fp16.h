/* Half-precision numbers (IEEE 754 binary16), and pairs of them. */
#pragma once

#ifdef __cplusplus

#define __SOFTWARP_FORMAT __softwarp::Binary16
#define __SOFTWARP_NAME(prefix, suffix) prefix##half##suffix
#define __SOFTWARP_TYPE(suffix) __half##suffix
#define __SOFTWARP_BROADCAST __half2half2
#define __SOFTWARP_OTHER __nv_bfloat16
#define __SOFTWARP_PTX_TYPE "f16"
#define __SOFTWARP_SINCE(half, bfloat16) half
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __SOFTWARP_HAS_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __SOFTWARP_HAS_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __SOFTWARP_HAS_PAIR_OPERATORS
#endif
#include "softwarp/half/api.def"

typedef __half half;
typedef __half2 half2;
typedef __half nv_half;
typedef __half2 nv_half2;
typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#define __CUDA_FP16_TYPES_EXIST__

#endif
