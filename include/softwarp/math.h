// The math library and the numeric intrinsics of CUDA C++. Device code reaches the library through libdevice's
// __nv_* names. Include this after the qualifiers (__device__ and the like) and before anything that includes <cmath>.
#pragma once

// Device overloads have to be declared before the standard library declares its constexpr ones.
#include <__clang_cuda_math_forward_declares.h>

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <cmath>
#include <cstdlib>

#define __SOFTWARP_DEVICE_MATH static __device__ __inline__ __attribute__((always_inline, nodebug))

#include "math/library.h"

#include "math/host_functions.h"
#include "math/integer_intrinsics.h"
#include "math/min_max.h"
#include "math/simd_intrinsics.h"
