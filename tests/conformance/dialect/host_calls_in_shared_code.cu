// __host__ __device__ functions may name host functions, as long as no kernel makes the call.
#include <vector>
#include "../report.h"

int complain(int x) { printf("negative %d\n", x); return 0; }

__host__ __device__ int checked(int x) { return x < 0 ? complain(x) : x * 2; }

template <class T> __host__ __device__ T clamped(T x) {
  if (x > 1000) exit(1);
  return x;
}

struct Samples {
  std::vector<int> values;
  __host__ __device__ int count() const;
};
__host__ __device__ int Samples::count() const { return values.size(); }

inline __device__ int neverUsed() { return complain(1); }

#pragma nv_exec_check_disable
template <class F> __host__ __device__ int call(F f) { return f(); }
struct OnHost { int operator()() { return 1; } };
struct OnDevice { __device__ int operator()() { return threadIdx.x; } };

__global__ void use(int *data) { data[threadIdx.x] = clamped(checked(data[threadIdx.x] + 3)) + call(OnDevice()); }

int main() {
  int *data = zeros<int>(8);
  use<<<1, 8>>>(data);
  show("device", data, 8);
  Samples samples{{1, 2, 3}};
  int zero = checked(-4);
  printf("host %d %d %d\n", zero, samples.count(), call(OnHost()));
}
