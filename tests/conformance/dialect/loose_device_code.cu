// Device code that is not valid C++, which nvcc takes with a warning at most.
#include "../report.h"

struct Point { int x, y; __device__ Point(int x, int y) : x(x), y(y) {} };
__device__ int sum(const Point *p) { return p->x + p->y; }
__device__ int store(int *to, int x) { *to = x; if (x) return; return 0; }

#pragma unroll
__global__ void use(int *out, void *bytes, void *fixed) {
  int t = threadIdx.x;
  switch (t % 3) {
    case 0:
      int doubled = 2 * t, one = 1;
      out[t] = doubled + one;
      break;
    case 1:
    case 2:
      const float half = t / 2.f;
      out[t] = half * 10;
    default:
      out[t] += 100;
  }
#pragma unroll
  out[8 + t] = (int)(out + t) - (unsigned)out + (bytes > 0);
  bytes += 4 * t;
  *(int *)(bytes + 64) = *(const int *)(fixed + 4 * t) + 1;
  int *list = (int[]){4, 5, 6};
  store(out + 24 + t, sum(&Point(t, 20)));
#pragma unroll
#pragma unroll 2
  for (int i = 0; i < 3; i++) out[32 + t] += i;
}

main() {
  int *out = zeros<int>(40);
  use<<<1, 8>>>(out, out, out);
  showRows({"switch", "pointers", "void arithmetic", "temporary", "unrolled"}, out, 8);
}
