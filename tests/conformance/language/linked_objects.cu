// Across two files: virtual calls, function pointers, managed variables, one template kernel, and statics of one name.
// flags: -rdc=true
// with: parts/linked_objects.cu
#include "../report.h"
#include "parts/linked_objects.h"

static __device__ int own = 10;
static __global__ void mark(int *data) { data[1] = own + nextTicket(); }

__global__ void measure(int *data) {
  Shape *shape = makeSquare(threadIdx.x + 2);
  data[threadIdx.x] = transform(shape->area());
  atomicAdd(&total, shape->area());
  delete shape;
}

int main() {
  printf("total %d\n", total);
  int *data = zeros<int>(8), value = 0;
  runOther(data);
  mark<<<1, 1>>>(data);
  addOne<<<1, 4>>>(data);
  measure<<<1, 4>>>(data + 4);
  show("data", data, 8);
  cudaMemcpyFromSymbol(&value, own, sizeof value);
  printf("own %d total %d\n", value, total);
}
