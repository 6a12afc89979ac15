// Launches whose arguments launch, of kernels that are overloaded, hidden, variadic or launched by kernels.
// flags: -rdc=true
#include "../report.h"

namespace { __global__ void put(int *to, int value) { to[threadIdx.x] = value; } }
static __global__ void put(int *to, float value, int2 pair = {7, 8}) { to[threadIdx.x] = value * 100 + pair.y; }
extern "C" __global__ void plain(int *to) { *to = blockDim.x; }
template <class... T> __global__ void sum(int *to, T... values) { *to = (0 + ... + values); }

struct Wide { char tag; double values[3]; };
template <int Depth> __global__ void nest(int *to, Wide wide, bool flag) {
  extern __shared__ int scratch[];
  scratch[threadIdx.x] = wide.values[Depth] + wide.tag + flag;
  __syncthreads();
  if (threadIdx.x > 0) return;
  to[Depth] = scratch[blockDim.x - 1] * 10 + blockDim.x;
  if constexpr (Depth > 0) nest<Depth - 1><<<1, blockDim.x + 1, 64>>>(to, wide, !flag);
}

__global__ void precise(double *to, double x) {
  long double wide = x;
  *to = wide * 3 + 0.5L;
}

int launchedInside(int *to) {
  plain<<<1, 9>>>(to);
  return 5;
}

int main() {
  int *out = zeros<int>(12);
  put<<<1, 3>>>(out + 1, launchedInside(out));
  put<<<1, 1>>>(out + 4, 1.5f);
  put<<<1, 1>>>(out + 5, 2.5f, {1, 2});
  sum<<<1, 1>>>(out + 6, 'a', 2.5, 3ll, (short)-4, true);
  sum<<<1, 1>>>(out + 7);
  nest<2><<<1, 2, 64>>>(out + 8, {1, {10, 20, 30}}, true);
  show("values", out, 12);
  double *real = zeros<double>(1);
  precise<<<1, 1>>>(real, 1.25);
  show("long double", real, 1);
}
