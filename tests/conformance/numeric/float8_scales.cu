// flags: --extended-lambda
// The e8m0 format: both roundings, both saturation modes, the ends of its range, and the types' conversions.
#include "parts/float8.h"

#define MODES(n) __nv_saturation_t(i / (n) % 2), i / (n) / 2 ? cudaRoundPosInf : cudaRoundZero

typedef __nv_fp8_e8m0 T;

__host__ __device__ T edge(int i) {
  const unsigned char codes[] = {0, 1, 102, 103, 126, 127, 135, 143, 158, 190, 254, 255};
  return ofCode<T>(codes[i]);
}

__host__ __device__ double extreme(int i) {
  const double values[] = {0x1.8p-127, -0x1.8p127, 1e300, cast<double>(special(6, 64, 52))};
  return values[i % 4];
}

int main() {
  SWEEP(4 * kInputs, __nv_cvt_double_to_e8m0(input<double>(i), MODES(kInputs)));
  SWEEP(4 * kInputs, __nv_cvt_float_to_e8m0(input<float>(i), MODES(kInputs)));
  SWEEP(4 * kInputs, __nv_cvt_bfloat16raw_to_e8m0(input<__nv_bfloat16>(i), MODES(kInputs)));
  SWEEP(16, __nv_cvt_double2_to_e8m0x2(double2{extreme(i), cast<double>(special(i % 4, 64, 52))}, MODES(4)));
  SWEEP(16, __nv_cvt_float2_to_e8m0x2(float2{float(extreme(i)), cast<float>(special(i % 4, 32, 23))}, MODES(4)));
  SWEEP(16, __nv_cvt_bfloat162raw_to_e8m0x2(__nv_bfloat162(extreme(i), cast<__nv_bfloat16>(special(i % 4, 16, 7))), MODES(4)));
  SWEEP(12, __nv_cvt_e8m0_to_bf16raw(edge(i).__x));
  SWEEP(1 << 16, __nv_cvt_e8m0x2_to_bf162raw(i));
  SWEEP(kInputs, uchar4{T(input<float>(i)).__x, T(input<double>(i)).__x, T(input<__half>(i)).__x, T(input<__nv_bfloat16>(i)).__x});
  SWEEP(4, uchar4{T(short(i - 3)).__x, T((1 << 30) + i).__x, T((1u << 31) + i).__x, T((1ll << 60) + i).__x});
  SWEEP(12, float(edge(i)));
  SWEEP(12, __half(edge(i)));
  SWEEP(12, int2{int(edge(i)), (unsigned char)edge(i) * 2 + bool(edge(i))});
  SWEEP(12, (long long)edge(i));
  SWEEP(1, uint2{__nv_fp8x2_e8m0(float2{3, .1f}).__x, __nv_fp8x4_e8m0(float4{1, 3, 5, 9}).__x});
  SWEEP(1, float2(ofCode<__nv_fp8x2_e8m0>(0x817e)));
}
