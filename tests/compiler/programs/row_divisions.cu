// RUN: swcc %s -o %t && %t && env SOFTWARP_VARIANT=hot %t

#include "against_host.h"

// These count up, or stay the same, in an aligned vector, but not in a chunk that starts where a row does.
__host__ __device__ int laneAsIndex(Thread thread) {
  const unsigned lane = thread.index % 32U;
  return thread.in[(lane / thread.n * 100) + (lane % thread.n)];
}

__host__ __device__ int widthByWarp(Thread thread) {
  const unsigned width = thread.n + (thread.index / 32U);
  return thread.in[(thread.index / width * 100) + (thread.index % width)];
}

// Each step uses the one before it twice, so there are 2^60 ways from the index to the seed.
__host__ __device__ int hashedStart(Thread thread) {
  unsigned hash = thread.n;
#pragma unroll
  for (int round = 0; round < 20; ++round) {
    hash ^= hash << 13;
    hash ^= hash >> 17;
    hash ^= hash << 5;
  }
  return thread.in[(thread.index + (hash % 16)) % thread.n];
}

int main() { return MISMATCHES(laneAsIndex, 10) + MISMATCHES(widthByWarp, 10) + MISMATCHES(hashedStart, 10); }
