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

template <class Use, int Rows, int Columns, int Depth, class T, class Layout>
__SOFTWARP_DEVICE void load(fragment<Use, Rows, Columns, Depth, T, Layout>& to, const void* matrix, unsigned stride,
                            bool byRows) {
  using Places = Shape<Use, Rows, Columns, Depth, T>;
  const auto* values = static_cast<const typename Element<T>::Storage*>(matrix);
  __syncwarp();
#pragma unroll
  for (int i = 0; i < to.num_storage_elements; ++i) {
    to.x[i] = i < Places::kValues ? values[offsetOf<Places>(i, stride / Element<T>::kPacked, byRows)]
                                  : to.x[i - Places::kValues];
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
  for (int i = 0; i < Places::kValues; ++i)
    matrix[details::offsetOf<Places>(i, stride, layout == mem_row_major)] = from.x[i];
  __syncwarp();
}

}  // namespace wmma
}  // namespace nvcuda
