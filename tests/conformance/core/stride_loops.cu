// Grid-stride loops whose rounds depend on each other: carried values, early ends, and reads of earlier writes.
#include "../support.h"

__global__ void sweep(unsigned* out, int n, int kind) {
  int first = blockIdx.x * blockDim.x + threadIdx.x, stride = gridDim.x * blockDim.x, i;
  unsigned carried = first;
  if (kind == 0) {
    for (i = first; i < n; i += stride) out[i] = (i >= stride ? out[i - stride] * 3 : 1) + i;
  } else if (kind == 1) {
    for (i = first; i < n; i += stride) out[first] = i;
  } else if (kind == 2) {
    for (i = first; i < n && i % 97 != 96; i += stride) out[i] = carried = carried * 5 + i;
    out[n + first] = i;
  } else {
    for (i = n - 1 - first; i >= 0; i -= stride) out[i] += out[i + stride] + i;
  }
}

__global__ void chain(unsigned* out, const unsigned* in, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = in[i] * 3 + i;
}

int main() {
  const int blocks = 7;
  for (int threads : {50, 128})
    for (int n : {33, 1000, 300001}) {
      const int stride = blocks * threads;
      for (int kind = 0; kind < 4; kind++)
        showResult("sweep", n + stride, [&](unsigned* out) { sweep<<<blocks, threads>>>(out, n, kind); });
      showResult("chain", n + stride, [&](unsigned* out) { chain<<<blocks, threads>>>(out + stride, out, n); });
    }
}
