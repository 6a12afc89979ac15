/* The built-in variables. swcc turns each use into a read of the thread's own registers. */
#pragma once

#include "vector_types.h"

#ifdef __cplusplus
extern "C" {
#endif

extern __device__ const uint3 threadIdx;
extern __device__ const uint3 blockIdx;
extern __device__ const dim3 blockDim;
extern __device__ const dim3 gridDim;

#ifdef __cplusplus
}
#endif

static const int warpSize __attribute__((unused)) = 32;
