// Qualifiers where they mean nothing, and `extern` variables that nothing defines.
#include "../report.h"

struct Particle { __device__ int mass; __host__ __device__ int charge; };
__device__ struct Tag { int id; };
__device__ typedef int Count;
__host__ int hostOnly = 2;
__host__ __device__ const int kScale = 3;
struct Defaulted { int x; __device__ Defaulted() = default; __device__ ~Defaulted() = default; };

extern __constant__ int weights[4];
extern __device__ int calls;

__device__ int first(__shared__ int *values, __device__ int offset) { return values[0] + offset; }

inline __global__ void use(int *out, Particle particle) {
  __device__ __shared__ int values[4];
  extern __shared__ int one;
  extern __shared__ int other;
  static __constant__ int bias = 1000;
  static __device__ int visits = 10;
  Count t = threadIdx.x;
  values[t] = (weights[t] + 5) * kScale;
  if (t == 0) one = 1, other = 2, visits++, calls++;
  __syncthreads();
  out[t] = first(values, t) + particle.mass + bias;
  out[4 + t] = one * 1000 + other * 100 + visits + calls;
}

int main() {
  int *out = zeros<int>(8);
  Defaulted onHost;
  onHost.x = hostOnly;
  for (int i = 0; i < 2; i++) use<<<1, 4>>>(out, {onHost.x, 0});
  show("values", out, 8);
}
