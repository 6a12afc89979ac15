// Grids of millions of short threads, whose length in x is no multiple of anything, and grid-stride loops that end at every
// distance from a multiple of their step.
#include "../support.h"

struct Scale {
  unsigned factors[3];
};

__global__ void indices(unsigned* out, unsigned n) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned i = (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  if (i >= n || i % 7 == 3) return;
  out[i] += blockIdx.x * 5 + gridDim.x;
}

__global__ void changesItsArgument(unsigned* out, Scale scale) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  scale.factors[i % 3] += blockIdx.x;
  out[i] = scale.factors[i / 3 % 3];
}

__global__ void counts(unsigned* out) { atomicAdd(&out[blockIdx.x % 64], threadIdx.x == 0); }

template <class Index, class Limit>
__global__ void strides(unsigned* out, const unsigned* in, Index first, Limit end, Index step) {
  unsigned hash = 1;
  for (Index i = first + threadIdx.x; i < end; i += step) hash = hash * 31 + in[i & 1023];
  out[threadIdx.x] = hash;
}

__global__ void dependent(unsigned* out, int n, int step) {
  for (int i = step + threadIdx.x; i < n; i += step) out[i] = out[i - step] * 3 + i;
}

int main() {
  for (const dim3 grid : {dim3(20000), dim3(20001), dim3(20003), dim3(37, 281, 2), dim3(1, 20000)}) {
    const int n = grid.x * grid.y * grid.z * 256 - 100;
    showResult("indices", n, [&](unsigned* out) { indices<<<grid, dim3(32, 8)>>>(out, n); });
  }
  showResult("argument", 20001 * 256, [](unsigned* out) { changesItsArgument<<<20001, 256>>>(out, {{1, 2, 3}}); });
  showResult("counts", 64, [](unsigned* out) { counts<<<20002, 256>>>(out); });

  std::vector<unsigned> values(1024);
  for (int i = 0; i < 1024; i++) values[i] = i * 2654435761u;
  const unsigned* in = upload(values);
  const auto walk = [&](auto first, auto end, decltype(first) step) {
    showResult("strides", 256, [&](unsigned* out) { strides<<<1, 256>>>(out, in, first, end, step); });
  };
  walk(0, 256, 7);
  walk(-300, 100, 9);
  walk(-300, -10, 3);
  walk(0, 2000000000, 100000000);
  walk(0, 1500000000, 500000000);
  walk(0, size_t(300), 5);
  walk(2147483000u, 2147484000u, 11u);
  walk(4000000000u, 4000000200u, 1u);
  walk(1ll << 40, (1ll << 40) + 250, 4ll);
  showResult("dependent", 5000, [](unsigned* out) { dependent<<<1, 96>>>(out, 5000, 96); });
}
