// RUN: swcc %s -o %t && %t && env SOFTWARP_VARIANT=hot %t

#include "against_host.h"

// The field's offset spoils the alignment that the pointer had.
__host__ __device__ int swizzledField(Thread thread) {
  const size_t start = (reinterpret_cast<size_t>(thread.in) + thread.n) & ~size_t{1023};
  const int* field = reinterpret_cast<const int*>(start + (thread.index * size_t{4})) + 3;
  return *field + *reinterpret_cast<const int*>(reinterpret_cast<size_t>(field) ^ 16);
}

// Each sum uses the two before it, so the ways from the index to the first terms are too many to follow.
__host__ __device__ int fibonacciIndex(Thread thread) {
  unsigned first = thread.index ^ thread.n;
  unsigned second = thread.index & thread.n;
  int total = 0;
#pragma unroll
  for (int round = 0; round < 40; ++round) {
    first += second;
    second += first;
    total ^= first ^ second;
  }
  return thread.n > 0 ? total : thread.in[first];
}

int main() { return MISMATCHES(swizzledField, 5) + MISMATCHES(fibonacciIndex, 5); }
