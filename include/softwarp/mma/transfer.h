// Loading and storing fragments. Each lane moves its own values, between two meetings of the warp.
#pragma once

#include "fragment.h"

namespace nvcuda {
namespace wmma {
namespace details {

// Where this lane's value `i` lies in a matrix whose rows or columns are `stride` values apart.
template <class Shape>
__SOFTWARP_DEVICE size_t offsetOf(int i, unsigned stride, bool byRows) {
  const unsigned across = Shape::across(lane(), i), along = Shape::along(lane(), i);
  return byRows == Shape::kRowsAcross ? size_t(across) * stride + along : size_t(along) * stride + across;
}

// A run of a lane's values where they are neighbours in memory. Matrices are aligned, so it moves as one word or two.
template <class Places, class Stored>
struct alignas(Places::kRun * sizeof(Stored)) Run {
  using Word [[gnu::may_alias]] = typename std::conditional<(sizeof(Stored) < 4), unsigned, Stored>::type;
  static constexpr int kLast = Places::kRun * sizeof(Stored) / sizeof(Word) - 1;

  Word words[kLast + 1];

  __SOFTWARP_DEVICE void read(void* to) const {
    static_cast<Word*>(to)[0] = words[0];
    static_cast<Word*>(to)[kLast] = words[kLast];
  }
  __SOFTWARP_DEVICE void write(const void* from) {
    words[0] = static_cast<const Word*>(from)[0];
    words[kLast] = static_cast<const Word*>(from)[kLast];
  }
};

template <class Use, int Rows, int Columns, int Depth, class T, class Layout>
__SOFTWARP_DEVICE void load(fragment<Use, Rows, Columns, Depth, T, Layout>& to, const void* matrix, unsigned stride,
                            bool byRows) {
  using Places = Shape<Use, Rows, Columns, Depth, T>;
  using Stored = typename Element<T>::Storage;
  __syncwarp();
#pragma unroll
  for (int i = 0; i < to.num_storage_elements; ++i) {
    const Stored* value =
        static_cast<const Stored*>(matrix) + offsetOf<Places>(i, stride / Element<T>::kPacked, byRows);
    if (i >= Places::kValues) {
      to.x[i] = to.x[i - Places::kValues];
    } else if (byRows != Places::kRowsAcross) {
      to.x[i] = *value;
    } else if (i % Places::kRun == 0) {
      reinterpret_cast<const Run<Places, Stored>*>(value)->read(&to.x[i]);
    }
  }
  __syncwarp();
}

// Packed elements are loaded from anything.
template <class T>
using Source = typename std::conditional<(Element<T>::kPacked > 1), void, typename Element<T>::Storage>::type;

}  // namespace details

template <class Use, int Rows, int Columns, int Depth, class T, class Layout>
__SOFTWARP_DEVICE void load_matrix_sync(fragment<Use, Rows, Columns, Depth, T, Layout>& to,
                                        const details::Source<T>* matrix, unsigned stride) {
  static_assert(!std::is_void<Layout>::value, "loading an accumulator takes mem_row_major or mem_col_major");
  details::load(to, matrix, stride, std::is_same<Layout, row_major>::value);
}

template <int Rows, int Columns, int Depth, class T>
__SOFTWARP_DEVICE void load_matrix_sync(fragment<accumulator, Rows, Columns, Depth, T>& to, const T* matrix,
                                        unsigned stride, layout_t layout) {
  details::load(to, matrix, stride, layout == mem_row_major);
}

template <int Rows, int Columns, int Depth, class T>
__SOFTWARP_DEVICE void store_matrix_sync(T* matrix, const fragment<accumulator, Rows, Columns, Depth, T>& from,
                                         unsigned stride, layout_t layout) {
  using Places = details::Shape<accumulator, Rows, Columns, Depth, T>;
  __syncwarp();
#pragma unroll
  for (int i = 0; i < Places::kValues; ++i) {
    T* value = matrix + details::offsetOf<Places>(i, stride, layout == mem_row_major);
    if ((layout == mem_row_major) != Places::kRowsAcross) {
      *value = from.x[i];
    } else if (i % Places::kRun == 0) {
      reinterpret_cast<details::Run<Places, T>*>(value)->write(&from.x[i]);
    }
  }
  __syncwarp();
}

}  // namespace wmma
}  // namespace nvcuda
