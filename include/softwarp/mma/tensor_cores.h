// The product on a GPU. Fragments are laid out as the registers of PTX's mma.sync, one tile after the other.
#pragma once

#include "../gpu.h"
#include "fragment.h"

namespace nvcuda {
namespace wmma {
namespace details {

// Each `add` adds the product of two tiles to a tile of sums, or returns false if the device has no such instruction.
template <class T>
struct TensorCore {
  using Register = unsigned;
  template <class Sum>
  static __SOFTWARP_DEVICE bool add(Sum*, const unsigned*, const unsigned*) {
    return false;
  }
};

#define __SOFTWARP_TENSOR_CORE(T, Word, Sum, ...)                                            \
  template <>                                                                                \
  struct TensorCore<T> {                                                                     \
    using Register = Word;                                                                   \
    static __SOFTWARP_DEVICE bool add(Sum* d [[gnu::unused]], const Word* a [[gnu::unused]], \
                                      const Word* b [[gnu::unused]]) {                       \
      __SOFTWARP_ON_GPU(80, asm("mma.sync.aligned." __VA_ARGS__); return true)               \
      return false;                                                                          \
    }                                                                                        \
  };
#define __SOFTWARP_FLOAT_CORE(T, shape, type)                                                                        \
  __SOFTWARP_TENSOR_CORE(                                                                                            \
      T, unsigned, float,                                                                                            \
      shape ".row.col.f32." type "." type ".f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" : "+f"(d[0]), \
      "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
#define __SOFTWARP_BYTE_CORE(T, type)                                                      \
  __SOFTWARP_TENSOR_CORE(T, unsigned, int,                                                 \
                         "m16n8k16.row.col.s32." type "." type                             \
                         ".s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};" : "+r"(d[0]), \
                         "+r"(d[1]), "+r"(d[2]), "+r"(d[3]) : "r"(a[0]), "r"(a[1]), "r"(b[0]))

__SOFTWARP_FLOAT_CORE(__half, "m16n8k16", "f16")
__SOFTWARP_FLOAT_CORE(__nv_bfloat16, "m16n8k16", "bf16")
__SOFTWARP_FLOAT_CORE(precision::tf32, "m16n8k8", "tf32")
__SOFTWARP_BYTE_CORE(signed char, "s8")
__SOFTWARP_BYTE_CORE(unsigned char, "u8")
__SOFTWARP_TENSOR_CORE(double, double, double,
                       "m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};" : "+d"(d[0]),
                       "+d"(d[1]) : "d"(a[0]), "d"(b[0]))

#undef __SOFTWARP_TENSOR_CORE
#undef __SOFTWARP_FLOAT_CORE
#undef __SOFTWARP_BYTE_CORE

// A result is one tile, or two side by side that share one operand.
template <class T, class Result, class Leading, class Trailing, class Sum, class Stored>
__SOFTWARP_DEVICE bool addOnTensorCores(Sum* sums, const Stored* leading, const Stored* trailing) {
  using Register = typename TensorCore<T>::Register;
  constexpr int kLeading = Leading::kValues * sizeof(Stored) / sizeof(Register);
  constexpr int kTrailing = Trailing::kValues * sizeof(Stored) / sizeof(Register);
  Register a[kLeading], b[kTrailing];
  __builtin_memcpy(a, leading, sizeof a);
  __builtin_memcpy(b, trailing, sizeof b);
  if (!TensorCore<T>::add(sums, a, b)) return false;
  if (Result::kAcross == 32) TensorCore<T>::add(sums + Result::kValues / 2, a + kLeading / 2, b);
  if (Result::kAlong == 16) TensorCore<T>::add(sums + Result::kValues / 2, a, b + kTrailing / 2);
  return true;
}

}  // namespace details
}  // namespace wmma
}  // namespace nvcuda
