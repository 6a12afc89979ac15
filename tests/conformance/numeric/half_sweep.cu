// The conversions, arithmetic and comparisons of half and bfloat16 on edge values, NaNs included.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "parts/sweep.h"

#define MODES(name, x) CASE(name##_rn(x)) CASE(name##_rz(x)) CASE(name##_ru(x)) CASE(name##_rd(x))
#define FORMAT(T, name, m) { \
    T x = __ushort_as_##name(a.m), y = __ushort_as_##name(b.m), z = __ushort_as_##name(c.m); \
    T##2 p(x, y), q(y, z), s(z, x); \
    MODES(__float2##name, a.f) MODES(__int2##name, (int)a.r) MODES(__ull2##name, a.l) MODES(__ll2##name, (long long)a.l) \
    MODES(__##name##2int, x) MODES(__##name##2ushort, x) CASE(__##name##2ll_rz(x)) CASE(__##name##2ull_ru(x)) \
    CASE(__short2##name##_rd((short)a.r)) CASE(__double2##name(a.d)) CASE(__float_as_uint(__##name##2float(x))) \
    CASE((signed char)x) CASE((unsigned char)x) CASE((bool)x) CASE((long)x) CASE(T(a.r)) \
    CASE(x + y) CASE(x - y) CASE(x * y) CASE(x / y) CASE(-x) CASE(__habs(x)) CASE(__hadd_sat(x, y)) CASE(__hmul_sat(x, y)) \
    CASE(__hfma(x, y, z)) CASE(__hfma_sat(x, y, z)) CASE(__hfma_relu(x, y, z)) CASE(__hmax(x, y)) CASE(__hmin(x, y)) \
    CASE(__hmax_nan(x, y)) CASE(__hisinf(x)) CASE(x != y) CASE(x <= y) CASE(__hne(x, y)) CASE(__hgtu(x, y)) \
    CASE(p - q) CASE(__hneg2(p)) CASE(__habs2(p)) CASE(__hmin2(p, q)) CASE(__hfma2(p, q, s)) CASE(__hcmadd(p, q, s)) \
    CASE(__hlt2(p, q)) CASE(__hequ2_mask(p, q)) CASE(p != q) CASE(__hbge2(p, q)) CASE(__hisnan2(p)) \
    CASE(__lowhigh2highlow(p)) CASE(__highs2##name##2(p, q)) CASE(__floats2##name##2_rn(a.f, b.f)) \
    CASE(hsqrt(x)) CASE(hrcp(x)) CASE(hrint(x)) CASE(hfloor(x)) CASE(h2ceil(p)) CASE(hexp(x)) CASE(hlog2(x)) CASE(++x) \
  }

SWEEP {
  FORMAT(__half, half, h)
  FORMAT(__nv_bfloat16, bfloat16, b)
}
