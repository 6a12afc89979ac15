// Reductions over a tile or a coalesced group. Every member gets the result.
#pragma once

#ifdef __CUDA__
#include "scan.h"

namespace cooperative_groups {
namespace details {

template <unsigned Size, class T, class Operation>
__SOFTWARP_DEVICE T reduce(const Tile<Size, false>& tile, T value, Operation& operation) {
#pragma unroll
  for (unsigned step = Size / 2; step > 0; step /= 2) value = operation(value, tile.shfl_xor(value, step));
  return value;
}

template <unsigned Size, class T, class Operation>
__SOFTWARP_DEVICE T reduce(const Tile<Size, true>& tile, T value, Operation& operation) {
  return tile.exchange(reduce(Tile<32>(), value, operation), 0, [&](const T* totals) {
    return reduce(Tile<Size / 32>(), totals[lane() % (Size / 32)], operation);
  });
}

template <class T, class Operation>
__SOFTWARP_DEVICE T reduce(const coalesced_group& group, T value, Operation& operation) {
  return group.shfl(scanWithinWarp(group, value, operation), group.size() - 1);
}

template <class T, class Operation>
using Reduced = typename std::decay<decltype(std::declval<Operation&>()(std::declval<T&>(), std::declval<T&>()))>::type;

template <class T, class Value>
__SOFTWARP_DEVICE void store(T* to, Value value) {
  *to = value;
}

template <class Atomic, class Value>
__SOFTWARP_DEVICE auto store(Atomic& to, Value value) -> decltype(to.store(value)) {
  to.store(value);
}

}  // namespace details

template <class Group, class T, class Operation>
__SOFTWARP_DEVICE details::Reduced<T, Operation> reduce(const Group& group, T value, Operation operation) {
  return details::reduce(group, details::Reduced<T, Operation>(value), operation);
}

template <class Group, class Atomic, class T, class Operation>
__SOFTWARP_DEVICE void reduce_update_async(const Group& group, Atomic&& atomic, T value, Operation operation) {
  const auto total = cooperative_groups::reduce(group, value, operation);
  if (group.thread_rank() == 0) details::update(atomic, total, operation);
}

template <class Group, class Destination, class T, class Operation>
__SOFTWARP_DEVICE void reduce_store_async(const Group& group, Destination&& to, T value, Operation operation) {
  const auto total = cooperative_groups::reduce(group, value, operation);
  if (group.thread_rank() == 0) details::store(to, total);
}

}  // namespace cooperative_groups
#endif
