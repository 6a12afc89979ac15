// Shuffles whose source has returned or lies beyond the block: formally undefined, but many reductions rely on them.
#include "../support.h"

__global__ void fetch(unsigned* out, unsigned n) {
  unsigned t = threadIdx.x;
  if (t >= n) return;
  out[t] = __shfl_down_sync(~0u, 0x100 + t, 4);
  out[64 + t] = __shfl_xor_sync(~0u, 0x200 + t, 16);
  out[128 + t] = __shfl_sync(~0u, 0x300 + t, 31);
}

__global__ void sum(const unsigned* in, unsigned* out, unsigned n) {
  unsigned t = threadIdx.x;
  if (t >= n) return;
  unsigned value = in[t];
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
  if (t % 32 == 0) out[t / 32] = value;
}

int main() {
  std::vector<unsigned> values;
  for (unsigned i = 0; i < 64; i++) values.push_back(i * i + 1);
  unsigned* in = upload(values);
  for (unsigned n : {6, 20, 45}) {
    showResult("returned", 192, [&](unsigned* out) { fetch<<<1, 64>>>(out, n); });
    showResult("absent", 192, [&](unsigned* out) { fetch<<<1, n>>>(out, n); });
    showResult("sum, returned", 2, [&](unsigned* out) { sum<<<1, 64>>>(in, out, n); });
    showResult("sum, absent", 2, [&](unsigned* out) { sum<<<1, n>>>(in, out, n); });
  }
}
