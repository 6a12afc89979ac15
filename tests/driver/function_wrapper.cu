// nvstd::function holds functions, functors and lambdas of any size, on either side.
// RUN: softwarp run %s | FileCheck %s
// CHECK: empty: 3 3 3 3 3 3 3 3 last {{.*}} error 0
// CHECK: called: 0 42 -140 1470 72 -110 1060 102 last
// CHECK: copied: 400 500 -200 700 500 -200 1000 500 last
// CHECK: host -5
#include <nvfunctional>
#include "../conformance/report.h"

__host__ __device__ int negate(int x) { return -x; }
struct Large {
  int table[16];
  __device__ int operator()(int x) const { return table[x % 16]; }
};
__device__ int twice(const nvstd::function<int(int)> &f, int x) { return f(f(x) & 15); }

__global__ void use(int *out) {
  int t = threadIdx.x, calls = 0;
  Large large;
  for (int i = 0; i < 16; i++) large.table[i] = i * i + t;
  nvstd::function<int(int)> f, g = negate;
  out[t] = (f == nullptr) + 2 * bool(g);
  if (t % 3 == 0) f = large;
  else if (t % 3 == 1) f = [&](int x) { return x + ++calls; };
  else f = g;
  out[8 + t] = twice(f, t) * 10 + calls;
  nvstd::function<int(int)> copy = f;
  f.swap(g);
  g = nullptr;
  nvstd::function<void(int &)> assign = [=](int &to) { to = copy(2) * 100 + f(1) + !g; };
  assign(out[16 + t]);
}

int main() {
  int *out = zeros<int>(24);
  use<<<1, 8>>>(out);
  showRows({"empty", "called", "copied"}, out, 8);
  nvstd::function<int(int)> onHost = negate;
  printf("host %d\n", onHost(5));
}
