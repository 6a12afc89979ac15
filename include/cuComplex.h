/* Complex numbers as pairs of floats or doubles, for host and device, in C and C++. */
#pragma once

#include <math.h>

#include "vector_types.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

/* `f` is the suffix of the single-precision names. */
#define __SOFTWARP_COMPLEX(Complex, Real, f)                                                               \
  __SOFTWARP_HOST_DEVICE Complex make_##Complex(Real __re, Real __im) {                                    \
    const Complex __z = {__re, __im};                                                                      \
    return __z;                                                                                            \
  }                                                                                                        \
  __SOFTWARP_HOST_DEVICE Real cuCreal##f(Complex __z) { return __z.x; }                                    \
  __SOFTWARP_HOST_DEVICE Real cuCimag##f(Complex __z) { return __z.y; }                                    \
  __SOFTWARP_HOST_DEVICE Real cuCabs##f(Complex __z) { return hypot##f(__z.x, __z.y); }                    \
  __SOFTWARP_HOST_DEVICE Complex cuConj##f(Complex __z) { return make_##Complex(__z.x, -__z.y); }          \
  __SOFTWARP_HOST_DEVICE Complex cuCadd##f(Complex __a, Complex __b) {                                     \
    return make_##Complex(__a.x + __b.x, __a.y + __b.y);                                                   \
  }                                                                                                        \
  __SOFTWARP_HOST_DEVICE Complex cuCsub##f(Complex __a, Complex __b) {                                     \
    return make_##Complex(__a.x - __b.x, __a.y - __b.y);                                                   \
  }                                                                                                        \
  __SOFTWARP_HOST_DEVICE Complex cuCmul##f(Complex __a, Complex __b) {                                     \
    return make_##Complex(__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x);                   \
  }                                                                                                        \
  __SOFTWARP_HOST_DEVICE Complex cuCfma##f(Complex __a, Complex __b, Complex __c) {                        \
    return make_##Complex(__a.x * __b.x + __c.x - __a.y * __b.y, __a.x * __b.y + __c.y + __a.y * __b.x);   \
  }                                                                                                        \
  /* Both operands are scaled first, so that the divisor's square neither overflows nor underflows. */     \
  __SOFTWARP_HOST_DEVICE Complex cuCdiv##f(Complex __a, Complex __b) {                                     \
    const Real __scale = 1 / (fabs##f(__b.x) + fabs##f(__b.y));                                            \
    const Complex __divisor = make_##Complex(__b.x * __scale, __b.y * __scale);                            \
    const Complex __z = cuCmul##f(make_##Complex(__a.x * __scale, __a.y * __scale), cuConj##f(__divisor)); \
    const Real __inverse = 1 / (__divisor.x * __divisor.x + __divisor.y * __divisor.y);                    \
    return make_##Complex(__z.x * __inverse, __z.y * __inverse);                                           \
  }
__SOFTWARP_COMPLEX(cuFloatComplex, float, f)
__SOFTWARP_COMPLEX(cuDoubleComplex, double, )
#undef __SOFTWARP_COMPLEX

__SOFTWARP_HOST_DEVICE cuComplex make_cuComplex(float __re, float __im) { return make_cuFloatComplex(__re, __im); }
__SOFTWARP_HOST_DEVICE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __z) {
  return make_cuDoubleComplex(__z.x, __z.y);
}
__SOFTWARP_HOST_DEVICE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __z) {
  return make_cuFloatComplex((float)__z.x, (float)__z.y);
}
