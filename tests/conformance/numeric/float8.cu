// flags: --extended-lambda
// The e4m3 and e5m2 formats: every rounding boundary, both saturation modes, NaNs, and the types' conversions.
#include "parts/float8.h"

#define MODES __nv_saturation_t(i / kInputs % 2), __nv_fp8_interpretation_t(i / kInputs / 2)
#define SPECIAL_MODES __NV_SATFINITE, __nv_fp8_interpretation_t(i / 8)

// The finite codes, then zeros.
template <class T> __host__ __device__ T finite(int i) { return ofCode<T>((i & 0x7f) < (float(ofCode<T>(0x7c)) < 500 ? 0x7f : 0x7c) ? i : 0); }
// The last four codes of each sign.
template <class T> __host__ __device__ T last(int i) { return ofCode<T>(0x7c + i % 4 + i / 4 * 0x80); }

template <class T> __host__ __device__ Word asIntegers(T x) {
  const Word all[] = {Word(char(x)), Word((signed char)x), Word((unsigned char)x), Word(short(x)), Word((unsigned short)x), Word(int(x)),
                      Word(unsigned(x)), Word(long(x)), Word((unsigned long)x), Word((long long)x), Word(x), Word(bool(x))};
  Word hash = 0;
  for (Word value : all) hash = hash * 31 + value;
  return hash;
}

template <class T, class T2, class T4> void types() {
  printf("sizes %zu %zu %zu, alignments %zu %zu %zu\n", sizeof(T), sizeof(T2), sizeof(T4), alignof(T), alignof(T2), alignof(T4));
  SWEEP(kInputs, uchar4{T(input<float>(i)).__x, T(input<double>(i)).__x, T(input<__half>(i)).__x, T(input<__nv_bfloat16>(i)).__x});
  SWEEP(kInputs, uchar4{T(short(i)).__x, T(i - 70000).__x, T(unsigned(i)).__x, T(Word(i) << (i % 48)).__x});
  SWEEP(256, float2{float(finite<T>(i)), cast<float>(__half2(__half(finite<T>(i)), cast<__half>(__nv_bfloat16(finite<T>(i)))))});
  SWEEP(256, double(finite<T>(i)));
  SWEEP(256, asIntegers(finite<T>(i)));
  SWEEP(8, float(last<T>(i)));
  SWEEP(8, __half2(__half(last<T>(i)), cast<__half>(__nv_bfloat16(last<T>(i)))));
  SWEEP(8, asIntegers(last<T>(i)));
  SWEEP(1, ushort4{T2(float2{1, -3}).__x, T2(double2{.1, 1e9}).__x, T2(__half2(2, 5)).__x, T2(__nv_bfloat162(7, 9)).__x});
  SWEEP(1, uint2{T4(float4{1, 2, 3, 4}).__x, T4(double4_16a{5, 6, 7, 8}).__x});
  SWEEP(1, uint2{T4(__half2(1, 2), __half2(3, 4)).__x, T4(__nv_bfloat162(5, 6), __nv_bfloat162(7, 8)).__x});
  SWEEP(1, float2(ofCode<T2>(0xc138)));
  SWEEP(1, __half2(ofCode<T2>(0xc138)));
  SWEEP(1, float2{float4(ofCode<T4>(0x44c23801)).x, float4(ofCode<T4>(0x44c23801)).w});
}

int main() {
  SWEEP(4 * kInputs, __nv_cvt_double_to_fp8(input<double>(i), MODES));
  SWEEP(4 * kInputs, __nv_cvt_float_to_fp8(input<float>(i), MODES));
  SWEEP(4 * kInputs, __nv_cvt_halfraw_to_fp8(input<__half>(i), MODES));
  SWEEP(4 * kInputs, __nv_cvt_bfloat16raw_to_fp8(input<__nv_bfloat16>(i), MODES));
  SWEEP(4 * kInputs, uint2{__nv_cvt_double2_to_fp8x2(double2{input<double>(i), 3}, MODES), __nv_cvt_float2_to_fp8x2(float2{3, input<float>(i)}, MODES)});
  SWEEP(4 * kInputs, uint2{__nv_cvt_halfraw2_to_fp8x2(__half2(input<__half>(i), 3), MODES), __nv_cvt_bfloat16raw2_to_fp8x2(__nv_bfloat162(3, input<__nv_bfloat16>(i)), MODES)});
  SWEEP(16, __nv_cvt_double_to_fp8(cast<double>(special(i, 64, 52)), SPECIAL_MODES));
  SWEEP(16, __nv_cvt_float_to_fp8(cast<float>(special(i, 32, 23)), SPECIAL_MODES));
  SWEEP(16, __nv_cvt_halfraw_to_fp8(cast<__half_raw>(special(i, 16, 10)), SPECIAL_MODES));
  SWEEP(16, __nv_cvt_bfloat16raw_to_fp8(cast<__nv_bfloat16_raw>(special(i, 16, 7)), SPECIAL_MODES));
  SWEEP(16, __nv_cvt_float_to_fp8(cast<float>(special(i, 32, 23)), __NV_NOSAT, __nv_fp8_interpretation_t(i / 8)));
  SWEEP(16, __nv_cvt_fp8_to_halfraw(last<unsigned char>(i % 8), __nv_fp8_interpretation_t(i / 8)));
  SWEEP(2 << 16, __nv_cvt_fp8x2_to_halfraw2(i, __nv_fp8_interpretation_t(i >> 16)));
  types<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>();
  types<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>();
}
