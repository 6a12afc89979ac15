/* bfloat16 numbers, which have float's range and eight bits of precision, and pairs of them. */
#pragma once

#include "cuda_fp16.h"

#ifdef __cplusplus

#define __SOFTWARP_FORMAT __softwarp::Bfloat16
#define __SOFTWARP_NAME(prefix, suffix) prefix##bfloat16##suffix
#define __SOFTWARP_TYPE(suffix) __nv_bfloat16##suffix
#define __SOFTWARP_BROADCAST __bfloat162bfloat162
#define __SOFTWARP_OTHER __half
#define __SOFTWARP_PTX_TYPE "bf16"
#define __SOFTWARP_SINCE(half, bfloat16) bfloat16
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __SOFTWARP_HAS_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __SOFTWARP_HAS_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __SOFTWARP_HAS_PAIR_OPERATORS
#endif
#include "softwarp/half/api.def"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

__SOFTWARP_HOST_DEVICE __half::__half(__nv_bfloat16 __other) : __half(__float2half(__bfloat162float(__other))) {}
__SOFTWARP_HOST_DEVICE __nv_bfloat16::__nv_bfloat16(__half __other)
    : __nv_bfloat16(__float2bfloat16(__half2float(__other))) {}

#define __CUDA_BF16_TYPES_EXIST__

#endif
