// What held for many launches stops holding: a scalar changes, pointers begin to overlap or lose their alignment.
#include "../support.h"

__device__ unsigned variable[256];

__global__ void mix(unsigned *a, unsigned *b, unsigned *const *indirect, unsigned divisor, unsigned shift, float real) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] += i / divisor;
  b[i] ^= (i + 1) << shift;
  variable[i] += 3;
  (*indirect)[i] += (unsigned)(real * i);
  a[i] = a[i] * 3 + b[i] + variable[i];
}

int main() {
  unsigned *a = zeros<unsigned>(600), *b = zeros<unsigned>(256), *c = zeros<unsigned>(256), *symbol;
  cudaGetSymbolAddress((void **)&symbol, variable);
  const struct {
    const char *name;
    unsigned *a, *b, *target, divisor, shift;
    float real;
  } changes[] = {{"divisor", a, b, c, 7, 2, 1.5f},       {"zero divisor", a, b, c, 0, 2, 1.5f},
                 {"wide shift", a, b, c, 8, 32, 1.5f},   {"negative", a, b, c, 8, 2, -4.f},
                 {"same", a, a, c, 8, 2, 1.5f},          {"indirect", a, b, a, 8, 2, 1.5f},
                 {"symbol", symbol, b, c, 8, 2, 1.5f},   {"unaligned", a + 1, a + 303, c, 8, 2, 1.5f}};
  unsigned **usual = upload<unsigned *>({c});
  for (const auto &change : changes) {
    for (int launch = 0; launch < 100; launch++) mix<<<2, 128>>>(a, b, usual, 8, 2, 1.5f);
    unsigned **indirect = upload<unsigned *>({change.target});
    for (int launch = 0; launch < 100; launch++)
      mix<<<2, 128>>>(change.a, change.b, indirect, change.divisor, change.shift, change.real);
    show(change.name, change.a, 256);
  }
}
