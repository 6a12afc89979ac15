// The second source file of linked_objects.cu.
#include "linked_objects.h"

namespace {
struct Square : Shape {
  int side;
  __device__ Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};
__device__ int negated(int x) { return -x; }
}

__device__ Shape *makeSquare(int side) { return new Square(side); }
__device__ int (*transform)(int) = negated;
__managed__ int total = 500;
static __device__ int own = 20;
static __global__ void mark(int *data) { data[0] = own + nextTicket(); }

void runOther(int *data) {
  int value = 2000;
  cudaMemcpyToSymbol(own, &value, sizeof value);
  mark<<<1, 1>>>(data);
  addOne<<<1, 4>>>(data);
}
