// The product. Where there are no tensor cores, each lane widens its own operand values once, then fetches those that
// its sums need by shuffles. On a CPU each is one permute of a vector.
#pragma once

#include "tensor_cores.h"

namespace nvcuda {
namespace wmma {
namespace details {

template <class Real>
__SOFTWARP_DEVICE Real multiplyAdd(Real sum, Real a, Real b) {
  return sum + a * b;
}
__SOFTWARP_DEVICE int multiplyAdd(int sum, int a, int b) { return unsigned(sum) + a * b; }

// For each element type: the type that lanes exchange, and how two such values add to a sum.
template <class T>
struct Arithmetic {
  using Wide = typename std::conditional<std::is_integral<T>::value, int, T>::type;
  static __SOFTWARP_DEVICE Wide widen(T value) { return value; }
  static __SOFTWARP_DEVICE Wide accumulate(Wide sum, Wide a, Wide b) { return multiplyAdd(sum, a, b); }
};

// Products of these are exact in float, so it does not matter whether they are fused.
template <>
struct Arithmetic<__half> : Arithmetic<float> {
  static __SOFTWARP_DEVICE float widen(__half value) { return __softwarp::Binary16::widen(__half_as_ushort(value)); }
};
template <>
struct Arithmetic<__nv_bfloat16> : Arithmetic<float> {
  static __SOFTWARP_DEVICE float widen(__nv_bfloat16 value) { return __bfloat162float(value); }
};
template <>
struct Arithmetic<precision::tf32> : Arithmetic<float> {
  static __SOFTWARP_DEVICE float widen(float value) { return __uint_as_float(__float_as_uint(value) & ~0x1fffu); }
};

template <class Word>
struct NibbleArithmetic : Arithmetic<int> {
  static __SOFTWARP_DEVICE int accumulate(unsigned sum, unsigned a, unsigned b) {
#pragma unroll
    for (int shift = 0; shift < 32; shift += 4) sum += (Word(a << shift) >> 28) * (Word(b << shift) >> 28);
    return sum;
  }
};
template <>
struct Arithmetic<experimental::precision::s4> : NibbleArithmetic<int> {};
template <>
struct Arithmetic<experimental::precision::u4> : NibbleArithmetic<unsigned> {};

template <bool IsAnd>
struct BitArithmetic : Arithmetic<int> {
  static __SOFTWARP_DEVICE int accumulate(unsigned sum, int a, int b) { return sum + __popc(IsAnd ? a & b : a ^ b); }
};

// Adds the products to `sums`. `leading` is the operand whose axis lies across in the result.
template <class Math, class Result, class Leading, class Trailing, class Stored>
__SOFTWARP_DEVICE void addProducts(typename Math::Wide* sums, const Stored* leading, const Stored* trailing) {
  using Wide = typename Math::Wide;
  Wide first[Leading::kValues], second[Trailing::kValues];
#pragma unroll
  for (int i = 0; i < Leading::kValues; ++i) first[i] = Math::widen(leading[i]);
#pragma unroll
  for (int i = 0; i < Trailing::kValues; ++i) second[i] = Math::widen(trailing[i]);

  // Each lane's sums are where a few lines across cross a few lines along.
  constexpr int kAcross = Result::kAcross / 8, kAlong = Result::kAlong / 4;
  // The four lanes of a quad offer their values in turn. Unrolled, the shuffles of products that share an operand would
  // be merged, and fill far more registers than there are.
#pragma unroll 1
  for (int member = 0; member < 4; ++member) {
#pragma unroll
    for (int value = 0; value < Leading::kAlong / 4; ++value) {
      const int k = Leading::along(0, value / Leading::kRun * Leading::kRun * Leading::kInner + value % Leading::kRun);
      Wide a[kAcross], b[kAlong];
#pragma unroll
      for (int i = 0; i < kAcross; ++i) a[i] = __shfl_sync(~0u, first[Leading::index(i, k)], lane() / 4 * 4 + member);
#pragma unroll
      for (int j = 0; j < kAlong; ++j)
        b[j] = __shfl_sync(~0u, second[Trailing::index(j / 2, k)], (lane() % 4 * 2 + j % 2) * 4 + member);
#pragma unroll
      for (int n = 0; n < kAcross * kAlong; ++n) {
        const int i = n / kAlong, j = n % kAlong;
        Wide& sum = sums[Result::index(i, j / 2 * 8 + j % 2)];
        sum = Math::accumulate(sum, a[i], b[j]);
      }
    }
  }
}

// Integers that saturate are summed apart from the start value, since only that last addition can overflow.
template <class Wide, class T>
__SOFTWARP_DEVICE Wide startOf(T start, bool saturate) {
  return std::is_integral<T>::value && saturate ? 0 : Arithmetic<T>::widen(start);
}

__SOFTWARP_DEVICE void finish(int& to, int sum, int start, bool saturate) {
  to = saturate ? __builtin_elementwise_add_sat(sum, start) : sum;
}

template <class T, class Start>
__SOFTWARP_DEVICE void finish(T& to, T sum, Start, bool saturate) {
  const T largest = std::is_same<T, float>::value ? __FLT_MAX__ : __DBL_MAX__;
  to = !saturate ? sum : isnan(sum) ? 0 : fmin(fmax(sum, -largest), largest);
}

template <class Start>
__SOFTWARP_DEVICE void finish(__half& to, float sum, Start, bool saturate) {
  const float largest = 65504;
  to = __float2half(!saturate ? sum : isnan(sum) ? 0 : fminf(fmaxf(sum, -largest), largest));
}

template <class Math, int Rows, int Columns, int Depth, class T, class LayoutA, class LayoutB, class Start, class Sum>
__SOFTWARP_DEVICE void multiply(fragment<accumulator, Rows, Columns, Depth, Sum>& d,
                                const fragment<matrix_a, Rows, Columns, Depth, T, LayoutA>& a,
                                const fragment<matrix_b, Rows, Columns, Depth, T, LayoutB>& b,
                                const fragment<accumulator, Rows, Columns, Depth, Start>& c, bool saturate) {
  using Result = Shape<accumulator, Rows, Columns, Depth, Sum>;
  using Left = Shape<matrix_a, Rows, Columns, Depth, T>;
  using Right = Shape<matrix_b, Rows, Columns, Depth, T>;
  constexpr bool kALeads = Result::kRowsAcross;
  typename Math::Wide sums[Result::kValues];
#pragma unroll
  for (int i = 0; i < Result::kValues; ++i) sums[i] = startOf<typename Math::Wide>(c.x[i], saturate);
  using Leading = typename std::conditional<kALeads, Left, Right>::type;
  using Trailing = typename std::conditional<kALeads, Right, Left>::type;
  const auto *leading = kALeads ? &a.x[0] : &b.x[0], *trailing = kALeads ? &b.x[0] : &a.x[0];
  if (!addOnTensorCores<T, Result, Leading, Trailing>(sums, leading, trailing))
    addProducts<Math, Result, Leading, Trailing>(sums, leading, trailing);
#pragma unroll
  for (int i = 0; i < Result::kValues; ++i) finish(d.x[i], sums[i], c.x[i], saturate);
}

}  // namespace details

template <class Sum, int Rows, int Columns, int Depth, class T, class Layout, class Right, class Start>
__SOFTWARP_DEVICE void mma_sync(Sum& d, const fragment<matrix_a, Rows, Columns, Depth, T, Layout>& a, const Right& b,
                                const Start& c, bool saturate = false) {
  details::multiply<details::Arithmetic<T>>(d, a, b, c, saturate);
}

__SOFTWARP_DEVICE void bmma_sync(fragment<accumulator, 8, 8, 128, int>& d,
                                 const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
                                 const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
                                 const fragment<accumulator, 8, 8, 128, int>& c,
                                 experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                                 experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpAND)
    return details::multiply<details::BitArithmetic<true>>(d, a, b, c, false);
  details::multiply<details::BitArithmetic<false>>(d, a, b, c, false);
}

}  // namespace wmma
}  // namespace nvcuda
