// __isGlobal, __isShared, __isConstant and __isLocal, on pointers whose origin is plain to see or hidden.
#include "../support.h"

__device__ unsigned deviceWords[4] = {10, 11, 12, 13};
__constant__ unsigned constantWords[4] = {20, 21, 22, 23};

__device__ __forceinline__ unsigned space(const void* p) {
  return __isGlobal(p) | __isShared(p) << 4 | __isConstant(p) << 8 | __isLocal(p) << 12;
}

__device__ __noinline__ unsigned hiddenSpace(const unsigned* p) { return space(p) | *p << 16; }

__global__ void classify(unsigned* out, const unsigned* global, const unsigned* volatile* stash) {
  __shared__ unsigned fixed[4];
  extern __shared__ unsigned dynamic[];
  unsigned t = threadIdx.x, own[4] = {30, 31, 32, t};
  if (t < 4) fixed[t] = 40 + t, dynamic[t] = 50 + t;
  __syncthreads();
  const unsigned* pointers[] = {global, deviceWords, constantWords, fixed, dynamic, own};
  if (t == 0) {
    out[0] = space(global), out[1] = space(deviceWords + 3), out[2] = space(constantWords + 1);
    out[3] = space(fixed + 3), out[4] = space(dynamic), out[5] = space(own + 2);
  }
  const unsigned* chosen = pointers[t % 6] + t % 4;
  out[40 + t] = space(chosen) | *chosen << 16;
  out[80 + t] = hiddenSpace(chosen);
  stash[t] = chosen;
  out[120 + t] = hiddenSpace(stash[t]);
}

// A shared address survives the trip through a 32-bit offset, and offsets differ as the pointers do.
__global__ void offsets(unsigned* out) {
  __shared__ unsigned words[40];
  unsigned t = threadIdx.x, base = __cvta_generic_to_shared(words);
  words[t] = t * t;
  __syncthreads();
  unsigned distance = (unsigned)__cvta_generic_to_shared(words + 39 - t) - base;
  out[t] = *(unsigned*)__cvta_shared_to_generic(base + distance) | distance << 16;
}

int main() {
  unsigned* out = zeros<unsigned>(160);
  classify<<<1, 40, 16>>>(out, upload<unsigned>({1, 2, 3, 4}), zeros<const unsigned*>(40));
  show("direct", out, 6);
  show("chosen", out + 40, 40);
  show("called", out + 80, 40);
  show("stored", out + 120, 40);
  showResult("offsets", 40, [](unsigned* words) { offsets<<<1, 40>>>(words); });
}
