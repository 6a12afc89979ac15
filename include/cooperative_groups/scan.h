// Prefix scans over a tile or a coalesced group.
#pragma once

#ifdef __CUDA__
#include "../softwarp/groups/operators.h"

namespace cooperative_groups {
namespace details {

template <class Group, class T, class Operation>
__SOFTWARP_DEVICE T scanWithinWarp(const Group& group, T value, Operation& operation) {
#pragma unroll
  for (unsigned step = 1; step < 32; step *= 2) {
    if (step >= group.size()) break;
    const T before = group.shfl_up(value, step);
    if (group.thread_rank() >= step) value = operation(before, value);
  }
  return value;
}

template <class T>
struct Scan {
  T inclusive, exclusive;
};

template <class Group, class T, class Operation>
__SOFTWARP_DEVICE Scan<T> scan(const Group& group, T value, Operation& operation, std::false_type /*spansWarps*/) {
  const T inclusive = scanWithinWarp(group, value, operation), previous = group.shfl_up(inclusive, 1);
  return {inclusive, group.thread_rank() == 0 ? T() : previous};
}

template <class Group, class T, class Operation>
__SOFTWARP_DEVICE Scan<T> scan(const Group& group, T value, Operation& operation, std::true_type /*spansWarps*/) {
  const Scan<T> own = scan(Tile<32>(), value, operation, std::false_type());
  const unsigned warp = group.thread_rank() / 32;
  const T carry = group.exchange(own.inclusive, 31, [&](const T* totals) {
    T sum = totals[0];
    for (unsigned i = 1; i < warp; ++i) sum = operation(sum, totals[i]);
    return sum;
  });
  if (warp == 0) return own;
  return {operation(carry, own.inclusive), lane() == 0 ? carry : T(operation(carry, own.exclusive))};
}

template <unsigned Size>
__device__ std::integral_constant<bool, (Size > 32)> spansWarps(const TileSize<Size>&);
__device__ std::false_type spansWarps(const coalesced_group&);

template <class Group, class T, class Operation>
__SOFTWARP_DEVICE Scan<T> scan(const Group& group, T value, Operation& operation) {
  return scan(group, value, operation, decltype(spansWarps(group))());
}

// Adds the group's total to `atomic`, and starts the scan from what that held.
template <class Group, class Atomic, class T, class Operation>
__SOFTWARP_DEVICE Scan<T> scanUpdate(const Group& group, Atomic& atomic, T value, Operation& operation) {
  const Scan<T> own = scan(group, value, operation);
  const unsigned last = group.size() - 1;
  const T start = group.shfl(group.thread_rank() == last ? update(atomic, own.inclusive, operation) : value, last);
  return {operation(start, own.inclusive), group.thread_rank() == 0 ? start : T(operation(start, own.exclusive))};
}

}  // namespace details

template <class Group, class T, class Operation = plus<T>>
__SOFTWARP_DEVICE T inclusive_scan(const Group& group, T value, Operation operation = Operation()) {
  return details::scan(group, value, operation).inclusive;
}

template <class Group, class T, class Operation = plus<T>>
__SOFTWARP_DEVICE T exclusive_scan(const Group& group, T value, Operation operation = Operation()) {
  return details::scan(group, value, operation).exclusive;
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
__SOFTWARP_DEVICE T inclusive_scan_update(const Group& group, Atomic&& atomic, T value,
                                          Operation operation = Operation()) {
  return details::scanUpdate(group, atomic, value, operation).inclusive;
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
__SOFTWARP_DEVICE T exclusive_scan_update(const Group& group, Atomic&& atomic, T value,
                                          Operation operation = Operation()) {
  return details::scanUpdate(group, atomic, value, operation).exclusive;
}

}  // namespace cooperative_groups
#endif
