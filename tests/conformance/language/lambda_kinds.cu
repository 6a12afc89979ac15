// Extended lambdas in templates, namespaces and members, with captures that both sides have to lay out alike.
// flags: --extended-lambda --expt-relaxed-constexpr
#include <algorithm>
#include <limits>
#include <tuple>
#include "../report.h"

template <class F> __global__ void apply(int *out, F f) { out[threadIdx.x] = f(threadIdx.x); }
template <class F> void run(const char *name, F f) {
  int *out = zeros<int>(6);
  apply<<<1, 6>>>(out, f);
  show(name, out, 6);
}

template <class T> void scaled(T factor) { run("template", [=] __device__(int i) { return i * factor; }); }

namespace shapes {
struct Line {
  int slope;
  void plot() {
    auto hostOnly = [this] { return slope + 1; };
    int offset = hostOnly();
    run("member", [*this, offset] __device__(int i) { return slope * i + offset; });
  }
};
}

int main(int argc, char **) {
  scaled(3);
  scaled(2.5);
  shapes::Line{4}.plot();
  char small = 2;
  double large = 10.5;
  int table[3] = {7, 8, 9};
  run("mixed captures", [=] __device__(int i) { return table[i % 3] * small + large; });
#ifndef __CUDA_ARCH__
  auto unseenByDevice = [] { return 1; };
  small += unseenByDevice();
#endif
  auto inner = [small] __host__ __device__(int i) { return i + small; };
  run("nested", [inner, shift = argc + 1] __device__(int i) { return inner(i) << shift; });
  run("generic", [] __device__(auto i) mutable -> int { return sizeof i + i; });
  run("constexpr library", [] __device__(int i) {
    auto [a, b] = std::make_tuple(i, std::numeric_limits<short>::max());
    return std::clamp(a, 2, 4) + b + std::max({1, a, 3});
  });
}
