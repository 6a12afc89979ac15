// 128-bit arithmetic, whose division and conversions a CPU leaves to library calls, under divergence.
#include "../support.h"

using Wide = unsigned __int128;
using Word = unsigned long long;

__device__ Word fold(Wide v) { return Word(v >> 64) * 31 + Word(v); }

__global__ void compute(Word* out, Word seed) {
  unsigned t = threadIdx.x;
  Wide a = (Wide)(seed + t) * (seed * (t + 3)), modulus = (Wide)(t + 1) << (t * 3 % 100) | 5;
  out[t] = fold(a << t * 3) ^ fold((__int128)a >> t * 2);
  if (t % 3)
    out[40 + t] = fold(a / modulus) + Word(a % (seed - t));
  else
    out[40 + t] = fold(-(__int128)(a >> 1) / (__int128)modulus) + fold(-(__int128)(a >> 1) % 1000003);
  __syncthreads();
  out[80 + t] = __double_as_longlong((double)a) + __float_as_uint((float)(__int128)modulus);
  out[120 + t] = fold((Wide)(1e25 * (t + 1))) + fold((__int128)(-3e20f * t));
}

int main() {
  Word* out = zeros<Word>(160);
  compute<<<1, 40>>>(out, 0x9e3779b97f4a7c15ull);
  const char* names[] = {"shifts", "division", "to reals", "from reals"};
  for (int k = 0; k < 4; k++) show(names[k], out + 40 * k, 40);
}
