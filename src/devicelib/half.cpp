// The 16-bit formats for inline PTX, with the very code of cuda_fp16.h and cuda_bf16.h.
#include <cstdint>

#include "softwarp/half/format.h"

#define SOFTWARP_EXPORT_NARROWING(name, Format, mode)                                                       \
  uint16_t __softwarp_##name##_from_float_##mode(float x) { return narrow<Format, Rounding::mode>(x); }     \
  uint16_t __softwarp_##name##_from_double_##mode(double x) { return narrow<Format, Rounding::mode>(x); }   \
  uint16_t __softwarp_##name##_from_ll_##mode(int64_t n) { return fromInteger<Format, Rounding::mode>(n); } \
  uint16_t __softwarp_##name##_from_ull_##mode(uint64_t n) { return fromInteger<Format, Rounding::mode>(n); }
#define SOFTWARP_EXPORT_FORMAT(name, Format)                                                                         \
  SOFTWARP_EXPORT_NARROWING(name, Format, rn)                                                                        \
  SOFTWARP_EXPORT_NARROWING(name, Format, rz)                                                                        \
  SOFTWARP_EXPORT_NARROWING(name, Format, ru)                                                                        \
  SOFTWARP_EXPORT_NARROWING(name, Format, rd)                                                                        \
  float __softwarp_##name##_to_float(uint16_t x) { return toFloat<Format>(x); }                                      \
  uint16_t __softwarp_##name##_fma(uint16_t a, uint16_t b, uint16_t c) { return fusedMultiplyAdd<Format>(a, b, c); } \
  uint16_t __softwarp_##name##_atomic_add(uint16_t* address, uint16_t x) {                                           \
    return atomicAddHalves<Format>(address, x);                                                                      \
  }                                                                                                                  \
  uint32_t __softwarp_##name##x2_atomic_add(uint32_t* address, uint32_t x) {                                         \
    return atomicAddHalves<Format>(address, x);                                                                      \
  }

namespace __softwarp {
extern "C" {
SOFTWARP_EXPORT_FORMAT(f16, Binary16)
SOFTWARP_EXPORT_FORMAT(bf16, Bfloat16)
}
}  // namespace __softwarp
