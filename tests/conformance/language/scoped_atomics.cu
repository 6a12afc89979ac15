// Block and system atomics, the __nv_atomic built-ins, cache hints and address spaces.
#include "../report.h"

__constant__ int constantValue = 3;
__device__ int globalValue;

__global__ void atomics(long long *wide, unsigned *words, unsigned short *narrow, double *real) {
  __shared__ unsigned shared[2];
  int t = threadIdx.x;
  if (t < 2) shared[t] = 5;
  __syncthreads();
  atomicInc_block(&shared[0], 6);
  atomicDec_block(&shared[1], 9);
  atomicMin_system(wide, -(1ll << 40) * t);
  atomicXor_system((unsigned long long *)wide + 1, 1ull << t);
  atomicAdd_system(real, t * .25);
  atomicCAS(narrow + t % 3, (unsigned short)0, (unsigned short)(60000 + t % 3));
  __nv_atomic_fetch_add(words + 2, 3u, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_max(words + 3, (unsigned)t, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_SYSTEM);
  __syncthreads();
  if (t < 2) __nv_atomic_store_n(words + t, __nv_atomic_load_n(shared + t, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK), __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
}

__global__ void hints(const float4 *in, float4 *out) {
  int t = threadIdx.x;
  float4 a = __ldg(in + t), b = __ldcg(in + 7 - t);
  float2 c = __ldcv((const float2 *)in + t);
  __stcg(out + t, make_float4(a.x + b.w, c.y, __ldcs(&in[t].z), __ldlu((const unsigned char *)in + 4 * t + 3)));
  __stwt(&out[8 + t].x, 1);
}

__device__ __noinline__ int space(const void *p) { return __isGlobal(p) + 2 * __isShared(p) + 4 * __isConstant(p) + 8 * __isLocal(p); }

__global__ void spaces(int *out) {
  __shared__ int shared[4];
  int local[4] = {1, 2, 3, 4};
  out[0] = space(out), out[1] = space(&globalValue), out[2] = space(shared + 1), out[3] = space(&constantValue);
  out[4] = space(local + out[7]);
  unsigned offset = __cvta_generic_to_shared(shared);
  *(int *)__cvta_shared_to_generic(offset + 8) = 77;
  out[5] = shared[2];
  out[6] = __cvta_generic_to_shared(shared + 3) - offset;
}

int main() {
  auto *wide = zeros<long long>(2);
  auto *words = zeros<unsigned>(4);
  auto *narrow = zeros<unsigned short>(4);
  auto *real = zeros<double>(1);
  atomics<<<1, 45>>>(wide, words, narrow, real);
  show("wide", wide, 2), show("words", words, 4), show("narrow", narrow, 4), show("real", real, 1);
  float *in = zeros<float>(32), *out = zeros<float>(64);
  for (int i = 0; i < 32; i++) in[i] = i * i;
  hints<<<1, 8>>>((float4 *)in, (float4 *)out);
  show("hints", out, 64);
  int *kinds = zeros<int>(8);
  spaces<<<1, 1>>>(kinds);
  show("spaces", kinds, 8);
}
