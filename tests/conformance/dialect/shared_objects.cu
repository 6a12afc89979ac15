// __shared__ objects with constructors: single, at file scope, in templates, members and lambdas.
#include "../report.h"

struct Counter {
  int value = 99;
  __device__ ~Counter() { value = -1; }
};
template <class T, int N> struct Row { T cells[N]; __device__ Row() { for (T &cell : cells) cell = T(); } };

struct Idle { int value; __device__ Idle() {} };
namespace scratch { __shared__ Idle atFileScope[2]; }

template <class T> struct Reverser {
  __device__ int operator()(int x) const {
    __shared__ Row<T, 8> row;
    row.cells[threadIdx.x].value = x;
    __syncthreads();
    return [] { return row.cells[7 - threadIdx.x].value; }();
  }
};

template <class T> __global__ void use(int *out) {
  __shared__ T single;
  int t = threadIdx.x;
  if (t == 0) single.value = scratch::atFileScope[1].value = blockIdx.x;
  __syncthreads();
  atomicAdd(&single.value, t);
  __syncthreads();
  out[blockIdx.x * 8 + t] = Reverser<T>()(t) * 1000 + single.value * 10 + scratch::atFileScope[1].value;
}

int main() {
  int *out = zeros<int>(24);
  use<Counter><<<3, 8>>>(out);
  show("values", out, 24);
}
