// Fragments: the part of a matrix that one lane holds. Sizes and places are those of the hardware.
#pragma once

#include <type_traits>

#include "../../cuda_bf16.h"
#include "../../cuda_fp16.h"

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

namespace details {

// How an element type is stored, and how many elements one stored value packs.
template <class Stored, int Packed = 1>
struct StoredAs {
  using Storage = Stored;
  static constexpr int kPacked = Packed;

  static __SOFTWARP_DEVICE Stored repeat(Stored element) {
    const unsigned mask = (1u << 32 / Packed) - 1;
    return (element & mask) * (~0u / mask);
  }
};

template <class Stored>
struct StoredAs<Stored, 1> {
  using Storage = Stored;
  static constexpr int kPacked = 1;

  static __SOFTWARP_DEVICE Stored repeat(Stored element) { return element; }
};

template <class T>
struct Element : StoredAs<T> {};
template <>
struct Element<precision::tf32> : StoredAs<float> {};
template <>
struct Element<experimental::precision::u4> : StoredAs<unsigned, 8> {};
template <>
struct Element<experimental::precision::s4> : StoredAs<int, 8> {};
template <>
struct Element<experimental::precision::b1> : StoredAs<unsigned, 32> {};

template <class T, class... Others>
struct IsOneOf : std::false_type {};
template <class T, class First, class... Others>
struct IsOneOf<T, First, Others...>
    : std::integral_constant<bool, std::is_same<T, First>::value || IsOneOf<T, Others...>::value> {};

template <int Rows, int Columns, int Depth, class T, bool IsSum>
constexpr bool exists() {
  using namespace experimental::precision;
  return Depth == 16 && Rows * Columns == 256 && Rows >= 8 && Columns >= 8
             ? (IsSum ? IsOneOf<T, __half, float, int>::value
                      : IsOneOf<T, __half, __nv_bfloat16, signed char, unsigned char>::value)
         : Rows == 16 && Columns == 16 && Depth == 8
             ? (IsSum ? IsOneOf<T, float>::value : IsOneOf<T, wmma::precision::tf32>::value)
         : Rows != 8 || Columns != 8 ? false
         : Depth == 4                ? IsOneOf<T, double>::value
         : Depth == 32               ? (IsSum ? IsOneOf<T, int>::value : IsOneOf<T, u4, s4>::value)
                                     : Depth == 128 && (IsSum ? IsOneOf<T, int>::value : IsOneOf<T, b1>::value);
}

// A warp is eight quads of four lanes. The matrix is cut into tiles of 8 by 4 * Run: a quad has one line of each tile,
// and each of its lanes Run neighbouring values of that line. "Across" is the axis that tells quads apart.
// A lane's values go through Inner tiles across, then along, then on across.
template <int Across, int Along, int Run, int Inner>
struct Spread {
  static constexpr int kAcross = Across, kAlong = Along, kValues = Across * Along / 32;
  static constexpr int kRun = Run, kInner = Inner, kTilesAlong = Along / (4 * Run);

  static __SOFTWARP_DEVICE int across(int lane, int i) {
    return lane / 4 + 8 * (i / Run % Inner + i / (Run * Inner * kTilesAlong) * Inner);
  }
  static __SOFTWARP_DEVICE int along(int lane, int i) {
    return (i / (Run * Inner) % kTilesAlong * 4 + lane % 4) * Run + i % Run;
  }

  // Which of its owner's values a place is. That is the same all across a tile.
  static __SOFTWARP_DEVICE int index(int tileAcross, int along) {
    return along % Run + Run * (tileAcross % Inner + Inner * (along / (4 * Run) + kTilesAlong * (tileAcross / Inner)));
  }
};

// An operand has Depth along, in stored values, and runs of 32 bits.
template <int Across, int Depth, class T, bool IsLeading>
using OperandSpread = Spread<Across, Depth / Element<T>::kPacked,
                             (4 + sizeof(typename Element<T>::Storage) - 1) / sizeof(typename Element<T>::Storage),
                             IsLeading && (Across > 8) ? 2 : 1>;

// A product that is wider than tall is laid out as its transpose would be.
template <class Use, int Rows, int Columns, int Depth, class T>
struct Shape;

template <int Rows, int Columns, int Depth, class T>
struct Shape<matrix_a, Rows, Columns, Depth, T> : OperandSpread<Rows, Depth, T, (Rows >= Columns)> {
  static constexpr bool kRowsAcross = true;
};

template <int Rows, int Columns, int Depth, class T>
struct Shape<matrix_b, Rows, Columns, Depth, T> : OperandSpread<Columns, Depth, T, (Rows < Columns)> {
  static constexpr bool kRowsAcross = false;
};

template <int Rows, int Columns, int Depth, class T>
struct Shape<accumulator, Rows, Columns, Depth, T>
    : Spread<(Rows >= Columns ? Rows : Columns), (Rows >= Columns ? Columns : Rows), 2, (Rows * Columns > 64 ? 2 : 1)> {
  static constexpr bool kRowsAcross = Rows >= Columns;
};

__SOFTWARP_DEVICE int lane() { return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % 32; }

}  // namespace details

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void>
class alignas(8) fragment {
  static constexpr bool kIsSum = std::is_same<Use, accumulator>::value;
  static_assert(details::exists<Rows, Columns, Depth, T, kIsSum>(),
                "wmma has no fragment of this shape and element type");
  static_assert(kIsSum == std::is_void<Layout>::value, "an operand needs a layout, and an accumulator takes none");

 public:
  using element_type = typename details::Element<T>::Storage;
  using storage_element_type = element_type;

  // An operand of halves always has room for 16, and repeats its values to fill that.
  enum {
    num_storage_elements =
        std::is_same<T, __half>::value && !kIsSum ? 16 : details::Shape<Use, Rows, Columns, Depth, T>::kValues,
    num_elements = num_storage_elements * details::Element<T>::kPacked
  };

  storage_element_type x[num_storage_elements];
};

template <class Use, int Rows, int Columns, int Depth, class T, class Layout>
__SOFTWARP_DEVICE void fill_fragment(fragment<Use, Rows, Columns, Depth, T, Layout>& to,
                                     typename details::Element<T>::Storage value) {
#pragma unroll
  for (int i = 0; i < to.num_storage_elements; ++i) to.x[i] = details::Element<T>::repeat(value);
}

// To the nearest, with ties away from zero.
__SOFTWARP_DEVICE float __float_to_tf32(float value) {
  return isnan(value) ? value : __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1fffu);
}

}  // namespace wmma
}  // namespace nvcuda
