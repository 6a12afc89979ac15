// The ways in which programs wait for a flag, raised by a later lane, a later warp or a later block.
#include "../support.h"

__device__ __noinline__ bool raised(volatile unsigned *flag) { return *flag != 0; }

template <int kStyle> __device__ bool poll(unsigned *flag) {
  if (kStyle == 0) return atomicOr(flag, 0);
  if (kStyle == 1) return atomicCAS(flag, 1, 1);
  if (kStyle == 2) return raised(flag);
  if (kStyle == 3) return __threadfence(), *(volatile unsigned *)flag;
  if (kStyle == 4) return __nanosleep(20), *(volatile unsigned char *)flag;
  unsigned value;
  if (kStyle == 5) asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(value) : "l"(flag) : "memory");
  else asm volatile("ld.volatile.global.u32 %0, [%1];" : "=r"(value) : "l"(flag) : "memory");
  return value;
}

template <int kStyle> __global__ void handOver(unsigned *out, unsigned sender) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) {
    spinUntil([&] { return poll<kStyle>(out); });
    out[2] = out[1] + 1;
  } else if (i == sender) {
    out[1] = 100 * kStyle + sender;
    __threadfence();
    atomicExch(out, 1);
  }
}

int main() {
  for (auto kernel : {handOver<0>, handOver<1>, handOver<2>, handOver<3>, handOver<4>, handOver<5>, handOver<6>})
    for (unsigned sender : {1, 40, 255}) showResult("received", 3, [&](unsigned *out) { kernel<<<4, 64>>>(out, sender); });
}
