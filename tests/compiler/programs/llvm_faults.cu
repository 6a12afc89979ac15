// Generated kernels that LLVM 22 miscompiles unless `formLoops` and `lower-vectors` steer round it.
// RUN: swcc -w -I%{root}/tests/fuzz %s -o %t && env SOFTWARP_ENGINE=threads %t > %t.expected
// RUN: timeout 60 %t | diff %t.expected -
// RUN: env SOFTWARP_VARIANT=hot timeout 60 %t | diff %t.expected -

#include "harness.h"

// The region that resumes the lock is irreducible, and one block branches to two entries of its cycle.
__global__ void lockInNestedLoops(const unsigned* in, const unsigned* same, unsigned* out, unsigned n, unsigned a, unsigned b, unsigned top) {
  __shared__ unsigned table[256], mine[1024], passed[1024], counts[8], lock;
  const unsigned tx = threadIdx.x, ty = threadIdx.y, tz = threadIdx.z, threads = blockDim.x * blockDim.y * blockDim.z;
  const unsigned t = (tz * blockDim.y + ty) * blockDim.x + tx, g = blockIdx.x * threads + t, all = gridDim.x * threads;
  const unsigned lane = t % 32, lanes = min(32u, threads - (t - lane));
  unsigned v0 = in[g], v1 = t, v2 = tx * 3 + ty, v3 = a, u0 = b, u1 = blockIdx.x, own[6] = {1, 2, 3, 4, 5, t};
  unsigned long long wide = t;
  float real = tx;
  for (unsigned k = t; k < 256; k += threads) table[k] = k * a, counts[k % 8] = 0, lock = 0;
  mine[t] = passed[t] = t;
  __syncthreads();
  if (tx >= 2) v3 += in[tx - 2];
  ((uchar4*)out)[13 * all + g] = make_uchar4(v0, v1, v2, (unsigned(table[(ty * n + tx + n) % 256]) + unsigned(in[6000 - tx + blockIdx.x])));
  for (unsigned i2 = 0, end = n % 5; i2 < end; i2++) {
    for (size_t ji3 = t; ji3 < n * 9; ji3 += threads + 30) { unsigned i3 = ji3 % 16; v0 += in[ji3];
      if (tx >= 2) v1 += in[tx - 2];
      ((uchar4*)out)[13 * all + g] = make_uchar4(v0, v1, v2, unsigned((unsigned long long)unsigned(((const unsigned char*)in)[min(max((int)lane - 3, 0), (int)n)]) * 3 + unsigned(top + t) >> 9));
      v1 += (unsigned(mine[t]) >> 5);
    }
    for (unsigned i6 = 0, end = t % 5; i6 < end; i6++) {
      v1 += depthOf((real < 9.f ? (unsigned((t / 32)) ^ unsigned(top + t)) : (unsigned(i2) / 3)) % 5);
      if ((t / 32) == i6) {
        while (atomicCAS(&lock, 0u, 1u) != 0) {} *(volatile unsigned*)&counts[7] += unsigned(i2); __threadfence_block(); atomicExch(&lock, 0u);
        if ((t / 4) >= n) break;
      }
    }
  }
  __syncthreads();
  v0 += counts[t % 8];
  out[g] = v0 ^ v1 * 3 ^ v2 * 5 ^ v3 * 7 ^ u0 ^ u1 ^ own[v0 % 6] ^ unsigned(wide >> 7) ^ __float_as_uint(real + 0.f);
}

// Fused blocks store eight bytes under half of a mask that is spilled.
__global__ void halfMaskedBytes(const unsigned* in, const unsigned* same, unsigned* out, unsigned n, unsigned a, unsigned b, unsigned top) {
  __shared__ unsigned table[256], mine[1024], passed[1024], counts[8], lock;
  const unsigned tx = threadIdx.x, ty = threadIdx.y, tz = threadIdx.z, threads = blockDim.x * blockDim.y * blockDim.z;
  const unsigned t = (tz * blockDim.y + ty) * blockDim.x + tx, g = blockIdx.x * threads + t, all = gridDim.x * threads;
  const unsigned lane = t % 32, lanes = min(32u, threads - (t - lane));
  unsigned v0 = in[g], v1 = t, v2 = tx * 3 + ty, v3 = a, u0 = b, u1 = blockIdx.x, own[6] = {1, 2, 3, 4, 5, t};
  unsigned long long wide = t;
  float real = tx;
  for (unsigned i1 = 0, end = n % 5; i1 < end; i1++) {
    v0 = unsigned((unsigned long long)(unsigned(((const unsigned char*)in)[tz + blockIdx.x]) << unsigned(top + t) % 40) * 3 + (unsigned(tz) | unsigned(b)) >> 9);
  }
  ((unsigned char*)(out + 12 * all))[g] += (unsigned(v0) - unsigned(top + t));
  if (t / 32 % 3 < 2) {
    for (unsigned k10 = 0; k10 < n % 5; k10++) if (((tx ^ n) & 4) == 0) v2 += in[k10] ^ ((tx ^ n) + 4);
    if (g + blockIdx.x > top) {
      for (unsigned i7 = 0, end = u1 % 4; i7 < end; i7++) {
      }
    }
  }
  out[g] = v0 ^ v1 * 3 ^ v2 * 5 ^ v3 * 7 ^ u0 ^ u1 ^ own[v0 % 6] ^ unsigned(wide >> 7) ^ __float_as_uint(real + 0.f);
}

// `% 3` moves before a shuffle, and its unused lanes then divide by 1.
__global__ void bytesByMixedDivisors(const unsigned* in, const unsigned* same, unsigned* out, unsigned n, unsigned a, unsigned b, unsigned top) {
  __shared__ unsigned table[256], mine[1024], passed[1024], counts[8], lock;
  const unsigned tx = threadIdx.x, ty = threadIdx.y, tz = threadIdx.z, threads = blockDim.x * blockDim.y * blockDim.z;
  const unsigned t = (tz * blockDim.y + ty) * blockDim.x + tx, g = blockIdx.x * threads + t, all = gridDim.x * threads;
  const unsigned lane = t % 32, lanes = min(32u, threads - (t - lane));
  unsigned v0 = in[g], v1 = t, v2 = tx * 3 + ty, v3 = a, u0 = b, u1 = blockIdx.x, own[6] = {1, 2, 3, 4, 5, t};
  unsigned long long wide = t;
  float real = tx;
  __syncthreads();
  v3 += unsigned(int((unsigned(v0) * unsigned(in[lane * n + n]))) / (int((unsigned(((const unsigned char*)in)[(unsigned short)(lane + 65530u + 11)]) % 3) % 4) - 1));
  __syncthreads(); u1 += __syncthreads_count(g + 7 > top);
  for (unsigned i4 = 0, end = t % 5; i4 < end; i4++) {
    own[v2 % 6] += (__umulhi(unsigned(in[(unsigned short)(g + 65530u + n)]), unsigned(in[lane * n + n])) + unsigned((unsigned long long)unsigned(g) * 3 + unsigned(v3) >> 9));
  }
  out[g] = v0 ^ v1 * 3 ^ v2 * 5 ^ v3 * 7 ^ u0 ^ u1 ^ own[v0 % 6] ^ unsigned(wide >> 7) ^ __float_as_uint(real + 0.f);
}

int main() {
  launch(200568, lockInNestedLoops, dim3(48, 1, 1), 24);
  launch(202970, halfMaskedBytes, dim3(8, 8, 1), 36);
  launch(203182, bytesByMixedDivisors, dim3(10, 7, 1), 13);
}
