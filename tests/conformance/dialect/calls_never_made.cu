// Calls across the host and device line in decltype, in type traits and in code that nothing uses.
#define M 2
#define N 3
#define K 4
#include <cooperative_groups.h>
#include <mma.h>
#include <type_traits>
#include <utility>
#include "../report.h"

short onHost(int x) { return x; }
struct Halve { __device__ double operator()(int x) const { return x / 2.0; } };

template <class F> __device__ auto apply(F f, int x) -> decltype(f(std::declval<int>())) { return f(x); }

template <class T> __device__ int unusedFunction(T) { return rand(); }
template <class T> __global__ void unusedKernel(T *out) { *out = rand(); }
template <class T> struct Unfinished { int n; __device__ void unused() { this->missing(); } };
struct Mixed { __device__ int unused() { return rand(); } __device__ int used() { return M * N * K; } };

__host__ __device__ int negated(int x) { return -x; }
int hostIdentity(int x) { return x; }
__host__ __device__ int choose(int which, int x) {
  int (*table[])(int) = {negated, hostIdentity};
  return table[which](x);
}

template <class F> __global__ void use(std::invoke_result_t<F, int> *out, int which) {
  int t = threadIdx.x;
  decltype(onHost(1)) narrow = 65536 + t;
  out[t] = apply(F(), t) + narrow * 10 + sizeof(onHost(2)) * 100;
  out[4 + t] = choose(which, t) + Mixed().used() + Unfinished<int>{100}.n + (0 < t < 1);
}

int main() {
  using Result = decltype(Halve()(1));
  Result *out = zeros<Result>(8);
  use<Halve><<<1, 4>>>(out, 0);
  show("values", out, 8);
}
