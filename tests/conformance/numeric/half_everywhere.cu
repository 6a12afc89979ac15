// Every half and bfloat16 through the host's conversions; and shuffles, atomics and overloads on the device.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Sums { half one[2]; half2 pair; nv_bfloat16 brain[2]; nv_bfloat162 brainPair; float shuffled[4]; };

__global__ void accumulate(Sums *sums, const half2 *in) {
  __shared__ half tile[64];
  int t = threadIdx.x;
  tile[t] = t % 4;
  __syncthreads();
  atomicAdd(&sums->one[t % 2], tile[63 - t]);
  atomicAdd(&sums->pair, __ldg(in));
  atomicAdd(&sums->brain[1], nv_bfloat16(2));
  atomicAdd(&sums->brainPair, __floats2bfloat162_rn(1, -.5f));
  half sum = tile[t];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
  nv_bfloat162 moved = __shfl_down_sync(~0u, make_bfloat162(t, -t), 3);
  __syncthreads();
  if (t == 5) {
    volatile half *slot = tile;
    slot[0] = sum;
    sums->shuffled[0] = tile[0];
    sums->shuffled[1] = moved.x;
    sums->shuffled[2] = __high2float(moved);
    sums->shuffled[3] = half(nv_bfloat16(sum > half(1.) ? hsqrt(sum) : CUDART_ONE_FP16));
  }
}

int main() {
  unsigned hash[4] = {};
  for (unsigned bits = 0; bits < 65536; bits++) {
    half h = __ushort_as_half(bits), next = __ushort_as_half(bits + 1);
    nv_bfloat16 b = __ushort_as_bfloat16(bits);
    if (__hisnan(h) || __hisnan(next)) continue;
    float middle = (float(h) + float(next)) / 2;
    hash[0] = hash[0] * 31 + __half_as_ushort(__float2half(middle)) + 7 * __half_as_ushort(__float2half_rd(middle));
    hash[1] = hash[1] * 31 + __half_as_ushort(__double2half(middle * (1 + 0x1p-40))) + __half2int_rz(h);
    hash[2] = hash[2] * 31 + __half_as_ushort(h * next) + 7 * __half_as_ushort(half(b));
    hash[3] = hash[3] * 31 + __bfloat16_as_ushort(__float2bfloat16(middle)) + 7 * __bfloat16_as_ushort(b + b);
  }
  printf("host %08x %08x %08x %08x sizes %zu %zu\n", hash[0], hash[1], hash[2], hash[3], alignof(half), alignof(half2));

  Sums s, *sums;
  half2 addend = {half(.5f), half(-3)}, *in;
  cudaMalloc(&sums, sizeof s);
  cudaMalloc(&in, sizeof addend);
  cudaMemset(sums, 0, sizeof s);
  cudaMemcpy(in, &addend, sizeof addend, cudaMemcpyHostToDevice);
  accumulate<<<2, 64>>>(sums, in);
  cudaMemcpy(&s, sums, sizeof s, cudaMemcpyDeviceToHost);
  printf("half %g %g pair %g %g\n", (float)s.one[0], (float)s.one[1], __low2float(s.pair), __high2float(s.pair));
  printf("bfloat16 %g %g pair %g %g\n", (float)s.brain[0], (float)s.brain[1], (float)s.brainPair.x, (float)s.brainPair.y);
  printf("shuffled %g %g %g %g\n", s.shuffled[0], s.shuffled[1], s.shuffled[2], s.shuffled[3]);
}
