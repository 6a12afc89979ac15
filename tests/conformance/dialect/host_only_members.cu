// Types whose constructors and destructors lack __device__, in kernel parameters and device variables.
#include "../report.h"

struct Array {
  int *data;
  int scale;
  Array(int n) : data(zeros<int>(n)), scale(1) {}
  Array(const Array &other) : data(other.data), scale(other.scale * 10) {}
  ~Array() {}
  __device__ int &operator[](int i) { return data[i]; }
};
struct Pair { Array first, second; };

struct Plain { int x; Plain() {} };
__device__ Plain global;
__constant__ Plain table[2];

struct Started { int x; Started() : x(7) {} };

__global__ void write(Array array, Pair pair) {
  __shared__ Started started;
  __shared__ Plain plain[4];
  int t = threadIdx.x;
  if (t == 0) global.x = started.x = 5;
  plain[t].x = t * table[1].x;
  __syncthreads();
  array[t] = plain[3 - t].x + global.x + started.x;
  pair.second[t] = array.scale > 1;
}

int main() {
  int three = 3;
  cudaMemcpyToSymbol(table, &three, sizeof three, sizeof three);
  Array array(4);
  Pair pair{Array(4), Array(4)};
  write<<<1, 4>>>(array, pair);
  show("array", array.data, 4);
  show("was copied by its constructor", pair.second.data, 4);
}
