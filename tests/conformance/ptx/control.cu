// Labels, loops and predicates in PTX; scopes and carries that span asm statements and functions.
#include <cstdio>

__device__ __forceinline__ unsigned addLow(unsigned a, unsigned b) { asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
__device__ __forceinline__ unsigned addMiddle(unsigned a, unsigned b) { asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
__device__ __forceinline__ unsigned carry() { unsigned c; asm volatile("addc.u32 %0, 0, 0;" : "=r"(c)); return c; }

__device__ unsigned collatz(unsigned n) {
  unsigned steps;
  asm("{\n .reg .pred %%p<2>;\n .reg .u32 n, odd;\n mov.u32 n, %1;\n mov.u32 %0, 0;\n"
      "again: setp.le.u32 %%p0, n, 1;  // done?\n @%%p0 bra $done;\n"
      " { .reg .u32 steps; and.b32 odd, n, 1; setp.eq.u32 %%p1, odd, 0; /* halve */ @%%p1 shr.u32 n, n, 1; }\n"
      " @!%%p1 mad.lo.u32 n, n, 3, 1;\n add.u32 %0, %0, 1;\n bra again;\n$done:\n}"
      : "=&r"(steps) : "r"(n));
  return steps;
}

template <int Offset> __device__ unsigned loadAt(const unsigned *base) {
  unsigned x;
  asm volatile("ld.u32 %0, [%1 + %2];" : "=r"(x) : "l"(base), "n"(Offset) : "memory");
  return x;
}

__global__ void run(unsigned *out) {
  unsigned t = threadIdx.y * blockDim.x + threadIdx.x, *row = out + 8 * t, limbs[4];
  row[0] = collatz(t) * 1000 + collatz(t + 100);
  limbs[0] = addLow(0xfffffff0u, t);
#pragma unroll
  for (int k = 1; k < 4; k++) limbs[k] = addMiddle(~0u, t > 30 && k == 2);
  row[1] = carry();
  row[2] = limbs[0] ^ limbs[1] * 3 ^ limbs[2] * 5 ^ limbs[3] * 7;
  asm volatile("{ .reg .pred odd; .reg .u32 low;");
  asm volatile("and.b32 low, %0, 1; setp.ne.u32 odd, low, 0;" ::"r"(t));
  asm volatile("selp.u32 %0, 11, 22, odd; }" : "=r"(row[3]));
  asm("{ .reg .u32 x; mov.u32 x, %tid.y; mov.u32 %0, %ntid.x; mad.lo.u32 %0, %0, x, WARP_SZ; }" : "=r"(row[4]));
  asm("mov.u32 %0, %%lanemask_ge;" : "=r"(row[5]));
  row[6] = loadAt<-20>(row + 8);
  asm volatile("{ .reg .pred p; setp.gt.u32 p, %0, 35; @p exit; }" ::"r"(t) : "memory");
  row[7] = 1;
}

int main() {
  unsigned host[40 * 8], *out;
  cudaMalloc(&out, sizeof host);
  cudaMemset(out, 0, sizeof host);
  run<<<1, dim3(10, 4)>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (int k = 0; k < 40 * 8; k++) printf("%x%c", host[k], k % 8 == 7 ? '\n' : ' ');
}
