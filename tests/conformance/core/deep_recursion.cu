// Recursion hundreds of frames deep under a raised stack limit, to a depth that differs by lane.
#include "../support.h"

struct Link {
  const Link* parent;
  unsigned value;
};

// The deepest frame walks back through the locals of all its callers.
__device__ __noinline__ unsigned descend(const Link* parent, unsigned depth) {
  const Link link = {parent, depth * depth + threadIdx.x};
  if (depth > 0) return descend(&link, depth - 1) * 3 ^ link.value;
  unsigned sum = 0;
  for (const Link* at = &link; at; at = at->parent) sum = sum * 5 + at->value;
  return sum;
}

__device__ __noinline__ unsigned bulky(unsigned seed, unsigned depth) {
  unsigned scratch[250];
  for (unsigned i = 0; i < 250; i++) scratch[i] = seed + i * depth;
  unsigned below = depth ? bulky(scratch[seed % 250] * 7, depth - 1) : 1;
  return below + scratch[below % 250];
}

__device__ __noinline__ unsigned ackermann(unsigned m, unsigned n) {
  return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

__global__ void recurse(unsigned* out, int kind) {
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  out[i] = kind == 0   ? descend(nullptr, 300 - i * 37 % 300)
           : kind == 1 ? bulky(i, 40 - t % 41)
                       : ackermann(t % 4, t % 5);
}

int main() {
  size_t limit = 0;
  cudaDeviceSetLimit(cudaLimitStackSize, 64 << 10);
  cudaDeviceGetLimit(&limit, cudaLimitStackSize);
  printf("limit %zu\n", limit);
  const char* names[] = {"descend", "bulky", "ackermann"};
  for (int n : {7, 256})
    for (int kind = 0; kind < 3; kind++)
      showResult(names[kind], 3 * n, [&](unsigned* out) { recurse<<<3, n>>>(out, kind); });
}
