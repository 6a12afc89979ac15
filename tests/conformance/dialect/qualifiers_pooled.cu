// Execution spaces that differ between the declarations of one function, or between a template and its specializations.
#include "../report.h"

__device__ int lane();
int lane() { __syncwarp(); return threadIdx.x; }

int tripled(int x);
namespace geometry { template <class T> T squared(T x); }

struct Tally {
  int value;
  Tally(int start);
  int bump(int *counter);
  friend __device__ int peek(const Tally &);
  friend Tally operator+(Tally, Tally);
};
__device__ Tally::Tally(int start) : value(start) {}
__device__ int Tally::bump(int *counter) { atomicAdd(counter, value); return value + 1; }
int peek(const Tally &tally) { return tally.value; }
__device__ Tally operator+(Tally a, Tally b) { return Tally(a.value + b.value); }

template <class T> __device__ T pick(T x) { return x; }
template <> int pick<int>(int x) { return x + threadIdx.x * 100; }

template <class T> T describe(T);
template <> __device__ int describe<int>(int x) { return __popc(x); }

template <class T> struct Cell { __device__ T get(); };
template <class T> T Cell<T>::get() { return T(1); }
template <> int Cell<int>::get() { return 2 + threadIdx.x; }

template <class T> __global__ void fill(T *out) { out[threadIdx.x] = 1; }
template <> void fill<int>(int *out) { out[threadIdx.x] = -(int)threadIdx.x; }

__global__ void use(int *out) {
  int t = lane();
  out[t] = tripled(t) + geometry::squared(t);
  out[8 + t] = Tally(t).bump(out + 40) + peek(Tally(t) + Tally(10));
  out[16 + t] = pick(t) + pick(.5f) * 2;
  out[24 + t] = describe(t) * 100 + Cell<int>().get() * 10 + Cell<char>().get();
}

__device__ int tripled(int x) { return 3 * x; }
template <class T> __device__ T geometry::squared(T x) { return x * x; }

int main() {
  int *out = zeros<int>(41);
  use<<<1, 8>>>(out);
  fill<<<1, 8>>>(out + 32);
  showRows({"late", "members", "specialized", "traits", "kernel"}, out, 8);
  printf("counter %d\n", out[40]);
}
