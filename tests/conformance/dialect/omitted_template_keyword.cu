// A member template of a dependent class, named without `template`.
#include "../report.h"

template <class T> struct Scale {
  template <int N> __device__ static T by(T x) { return x * N; }
  template <class U> __device__ static U as(T x) { return x; }
};

template <class T, int N> __device__ T scaled(T x) { return Scale<T>::by<N>(x); }

template <class T> __global__ void apply(T *out) {
  out[0] = scaled<T, 3>(5);
  out[1] = Scale<T>::by<4>(5);
}

int main() {
  int *out = zeros<int>(2);
  apply<<<1, 1>>>(out);
  show("scaled", out, 2);
}
