// Prints quotients and remainders whose divisor is a kernel argument, or differs from lane to lane.
#pragma once

#include <cstdint>
#include <limits>

#include "../support.h"

template <bool kRemainder, class T>
__global__ void byLane(T* out, const T* dividends, const T* divisors) {
  T a = dividends[threadIdx.x], b = divisors[threadIdx.x];
  out[threadIdx.x] = kRemainder ? a % b : a / b;
}

template <bool kRemainder, class T>
__global__ void uniform(T* out, const T* dividends, T b) {
  T a = dividends[threadIdx.x];
  out[threadIdx.x] = kRemainder ? a % b : a / b;
}

template <class T>
std::vector<T> extremes() {
  const T most = std::numeric_limits<T>::max();
  return {0, 1, 7, T(-1), T(-7), most, T(most / 2 + 1), T(~most), 100};
}

// Where the divisor differs by lane, the last lane divides by 7.
template <class T>
void divideBy(const char* name, T divisor, const std::vector<T>& dividends = extremes<T>()) {
  const int n = dividends.size();
  T* in = upload(dividends);
  std::vector<T> divisors(n, divisor);
  divisors.back() = 7;
  printf("%s by %lld\n", name, (long long)divisor);
  showResult<T>("  / by lane", n, [&](T* out) { byLane<false><<<1, n>>>(out, in, upload(divisors)); });
  showResult<T>("  % by lane", n, [&](T* out) { byLane<true><<<1, n>>>(out, in, upload(divisors)); });
  showResult<T>("  / uniform", n, [&](T* out) { uniform<false><<<1, n>>>(out, in, divisor); });
  showResult<T>("  % uniform", n, [&](T* out) { uniform<true><<<1, n>>>(out, in, divisor); });
}
