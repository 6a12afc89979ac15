// PTX's loads, stores and atomics in each state space, asynchronous copies, and mbarriers.
#include "parts/rows.h"

__constant__ unsigned table[4] = {10, 20, 30, 40};

__global__ void accesses(unsigned *words, unsigned *out) {
  __shared__ __align__(16) unsigned tile[4 * Threads];
  unsigned t = threadIdx.x, x, y, z, w, shared;
  unsigned long long wide, other;
  asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }" : "=r"(shared) : "l"(tile));
  asm volatile("ld.global.nc.L1::no_allocate.L2::128B.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : "l"(words + 4 * t));
  asm volatile("st.shared.v4.b32 [%0], {%4, %3, %2, %1};" ::"r"(shared + 16 * t), "r"(x), "r"(y), "r"(z), "r"(w) : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  OUTPUT(tile[255 - t]);
  asm volatile("ld.shared.s8 %0, [%1+3];" : "=r"(x) : "r"(shared + 5 * t) : "memory");
  OUTPUT(x);
  asm volatile("ld.volatile.shared.v2.u16 {%0, _}, [%1];" : "=r"(x) : "r"((unsigned)__cvta_generic_to_shared(tile + t)) : "memory");
  OUTPUT(x);
  asm volatile("{ .reg .u64 a; cvt.u64.u32 a, %1; cvta.shared.u64 a, a; ld.u32 %0, [a+8]; }" : "=r"(x) : "r"(shared + 4 * t) : "memory");
  OUTPUT(x);
  asm volatile("{ .reg .u64 a; cvta.to.const.u64 a, %1; ld.const.u32 %0, [a]; }" : "=r"(x) : "l"(table + t % 4));
  OUTPUT(x);
  asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, 7};" ::"l"(words + 256 + 4 * t), "l"(t * 0x100000003ull) : "memory");
  asm volatile("fence.acq_rel.gpu; bar.sync 0; prefetch.global.L2 [%0];" ::"l"(words) : "memory");
  asm volatile("ld.cg.v2.u64 {%0, %1}, [%2];" : "=l"(wide), "=l"(other) : "l"(words + 508 - 4 * t) : "memory");
  OUTPUT(wide + (wide >> 32) + other);
  x = 5;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p ld.acquire.gpu.global.u32 %0, [%1]; }" : "+r"(x) : "l"(t % 3 ? words + t : nullptr), "r"(t % 3));
  OUTPUT(x);
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 0, p; isspacep.global p, %1; @p add.u32 %0, %0, 2; }" : "=r"(x) : "l"(t % 2 ? words : tile));
  OUTPUT(x);
}

__global__ void atomics(unsigned *words, unsigned *out) {
  __shared__ unsigned counters[8];
  unsigned t = threadIdx.x, x, shared = __cvta_generic_to_shared(counters);
  if (t < 8) counters[t] = 0;
  __syncthreads();
  asm volatile("red.shared.add.u32 [%0], %1; red.shared.inc.u32 [%0+4], 9; red.shared.dec.u32 [%0+8], 9;"
               "red.shared.min.s32 [%0+12], %2; red.shared.max.u32 [%0+16], %2; red.shared.add.f32 [%0+20], 0f3F000000;"
               "red.shared.add.noftz.f16x2 [%0+24], %3; red.relaxed.cta.shared.xor.b32 [%0+28], %2;"
               ::"r"(shared), "r"(t), "r"(words[t]), "r"(0x3c003800) : "memory");
  __syncthreads();
  OUTPUT(counters[t % 8]);
  asm volatile("atom.global.cas.b32 %0, [%1], %2, 77;" : "=r"(x) : "l"(words + t), "r"(words[t] + t % 2) : "memory");
  OUTPUT(x + words[t]);
  asm volatile("atom.acq_rel.gpu.exch.b32 %0, [%1], %2;" : "=r"(x) : "l"(words + 64 + t), "r"(t) : "memory");
  OUTPUT(x + words[64 + t]);
}

__global__ void copies(unsigned *words, unsigned *out) {
  __shared__ __align__(16) unsigned tile[4 * Threads];
  __shared__ unsigned long long barrier;
  unsigned t = threadIdx.x, slot = __cvta_generic_to_shared(tile + 4 * t), mbarrier = __cvta_generic_to_shared(&barrier), done = 0;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.commit_group; cp.async.wait_group 0;"
               ::"r"(slot), "l"(words + 4 * t), "r"(t % 17) : "memory");
  OUTPUT(tile[4 * t] + tile[4 * t + 1] + tile[4 * t + 2] + tile[4 * t + 3]);
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.ca.shared.global [%0], [%1], 8, p; cp.async.wait_all; }"
               ::"r"(slot), "l"(words + 2 * t), "r"(t % 2) : "memory");
  OUTPUT(tile[4 * t + 1] + tile[4 * t + 2]);
  if (t == 0) asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(mbarrier), "n"(Threads) : "memory");
  __syncthreads();
  for (int phase = 0; phase < 2; phase++) {
    unsigned long long state;
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4; cp.async.mbarrier.arrive.shared.b64 [%2];"
                 ::"r"(slot + 4 * phase), "l"(words + 500 * phase + t), "r"(mbarrier) : "memory");
    asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(state) : "r"(mbarrier) : "memory");
    done = 0;
    for (int tries = 0; tries < 1000000 && !done; tries++)
      asm volatile("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(done) : "r"(mbarrier), "l"(state) : "memory");
    OUTPUT(tile[4 * (63 - t) + phase] + done);
  }
}

int main() {
  runAndPrint(accesses, {"vector", "signed byte", "volatile", "generic", "constant", "128 bits", "guarded", "space"});
  runAndPrint(atomics, {"reductions", "cas", "exch"});
  runAndPrint(copies, {"zero fill", "ignore source", "first phase", "second phase"});
}
