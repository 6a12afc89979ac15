// RUN: swcc %s -o %t && %t && env SOFTWARP_VARIANT=hot %t

#include "against_host.h"

// Under its condition `i + 4` becomes `or disjoint`, and then leaves the loop, to run in lanes where it is no sum.
__host__ __device__ int partnerInLoop(Thread thread) {
  const int i = thread.index + thread.n;
  int sum = 0;
  for (int k = 0; k < thread.n; ++k) {
    if ((i & 4) == 0) sum += thread.in[k] ^ (i + 4);
  }
  return sum;
}

int main() { return MISMATCHES(partnerInLoop, 5); }
