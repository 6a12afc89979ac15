// 64-bit indices, pointer differences and addresses that wrap, truncate or change sign in the middle of a warp.
#include <cstdint>

#include "../support.h"

constexpr int kCases = 12;

struct Triple {
  unsigned a, b, c;
};

__global__ void gather(const unsigned* table, unsigned* out, uint64_t nearMax, int64_t huge, unsigned nearSign) {
  unsigned t = threadIdx.x;
  const unsigned* middle = table + 512;
  uint64_t wrapped = nearMax + t;
  out += t;
  out[0 * 64] = wrapped < 1024 ? table[wrapped] : 0xdead;
  out[1 * 64] = middle[(int64_t)wrapped];
  out[2 * 64] = middle[(int)(unsigned)(huge + t - 3)];
  out[3 * 64] = table[(huge + t - 3) >> 32 & 1023];
  out[4 * 64] = *(const unsigned*)((uintptr_t)middle + wrapped * 4);
  out[5 * 64] = *(const unsigned*)(((uintptr_t)table - huge) + (huge + 4 * t));
  out[6 * 64] = middle[(table + 5) - (table + t)];
  out[7 * 64] = ((const Triple*)table + t) - ((const Triple*)table + 5) + ((size_t)((table + t) - (table + 5)) >> 60);
  out[8 * 64] = middle[((int64_t)(int)(nearSign + t) >> 24) + t];
  out[9 * 64] = table[(uint64_t)(t - 3) >> 23];
  out[10 * 64] = table[(uint64_t)(t * 0x40000001u) % 1021];
  out[11 * 64] = table[wrapped / 3 % 1000];
}

// Loop counters that wrap past zero or past their maximum, at a different round in each lane.
__global__ void loops(const unsigned* table, unsigned* out, uint64_t nearMax) {
  unsigned t = threadIdx.x, sum = 0;
  for (size_t i = t * 3; i < 1024; i -= 7) sum = sum * 3 + table[i];
  for (uint64_t i = nearMax - t; i != 4; i++) sum += table[i & 1023];
  for (unsigned i = (unsigned)nearMax - 20 * t; i > 1000; i += 64) sum ^= table[i % 1000];
  out[t] = sum;
}

// The global index itself passes 2^31 and 2^32 in the middle of a block.
__global__ void farBlocks(unsigned* out, unsigned stride) {
  unsigned narrow = blockIdx.x * stride + threadIdx.x;
  size_t wide = (size_t)blockIdx.x * stride + threadIdx.x;
  out[blockIdx.x * blockDim.x + threadIdx.x] = (wide - narrow) >> 28 | ((int)narrow < 0) | (narrow < 20) << 1;
}

int main() {
  std::vector<unsigned> values;
  for (unsigned i = 0; i < 1024; i++) values.push_back(i);
  unsigned *table = upload(values), *out = zeros<unsigned>(64 * kCases);
  gather<<<1, 64>>>(table, out, UINT64_MAX - 4, 5ll << 32, INT32_MAX - 4);
  const char* names[kCases] = {"guarded", "signed",   "truncated",  "high half",
                               "address", "far base", "difference", "struct difference",
                               "sign",    "borrow",   "product",    "quotient"};
  for (int k = 0; k < kCases; k++) show(names[k], out + 64 * k, 64);
  showResult("loops", 64, [&](unsigned* sums) { loops<<<1, 64>>>(table, sums, UINT64_MAX - 4); });
  showResult("far blocks", 4 * 64, [](unsigned* flags) { farBlocks<<<4, 64>>>(flags, INT32_MAX - 4); });
}
