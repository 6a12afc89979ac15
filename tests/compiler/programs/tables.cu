// RUN: swcc %s -o %t && %t && env SOFTWARP_CPU=haswell %t

#include "against_host.h"

template <class Element, int Length>
struct Table {
  Element values[Length];
  __host__ __device__ constexpr Table() : values() {
    for (int i = 0; i < Length; ++i) values[i] = static_cast<Element>(i * 2654435761U >> 9);
  }
};

template <class Element, int Length>
__host__ __device__ int lookUp(Thread t) {
  static constexpr Table<Element, Length> kTable;
  const int index = t.in[t.index] % Length;
  if (t.in[t.index] % 5 == 0) return -1;
  return static_cast<int>(kTable.values[index]) + (index + 1 < Length ? kTable.values[index + 1] : 0);
}

__host__ __device__ int pairs(Thread t) {
  static constexpr Table<short, 26> kTable;
  const int index = t.in[t.index] % 13 * 2;
  return kTable.values[index] - 3 * kTable.values[index + 1];
}

// Quotients just either side of a multiple, up to where doubles stop being exact.
template <int Shift>
__host__ __device__ int divideLongs(Thread t) {
  const unsigned long long divisor = t.index % 2 == 0 ? t.n : t.in[t.index];
  const unsigned long long dividend = ((1ULL << Shift) - 9 * t.index) / t.n * t.n - t.index % 3;
  return static_cast<int>(dividend / t.n * 31 + dividend % divisor + dividend / divisor);
}

int main() {
  return mismatches<lookUp<unsigned char, 256>>("256 bytes", 0) + mismatches<lookUp<signed char, 65>>("65 bytes", 0) +
         mismatches<lookUp<unsigned char, 3>>("3 bytes", 0) + mismatches<lookUp<short, 49>>("shorts", 0) +
         mismatches<lookUp<float, 19>>("floats", 0) + mismatches<lookUp<int, 64>>("ints", 0) + MISMATCHES(pairs, 0) +
         MISMATCHES(divideLongs<31>, 7) + MISMATCHES(divideLongs<40>, 49) + MISMATCHES(divideLongs<50>, 3) +
         MISMATCHES(divideLongs<50>, 1000003) + MISMATCHES(divideLongs<55>, 3);
}
