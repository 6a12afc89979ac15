// PTX's shuffles, votes, matches, reductions and barriers.
#include "parts/rows.h"

#define RUN(text) { unsigned r; asm volatile("{ .reg .pred p, q; setp.lt.s32 q, %1, 0;" text "}" : "=&r"(r) : "r"(x), "r"(t % 5) : "memory"); OUTPUT(r); }

__global__ void collectives(unsigned *words, unsigned *out) {
  unsigned t = threadIdx.x, x = words[t];
  RUN("shfl.sync.up.b32 %0|p, %1, 3, 0x1800, -1; @p add.u32 %0, %0, %1;")
  RUN("shfl.sync.down.b32 %0|p, %1, %2, 0x101f, 0xffffffff; @!p mov.u32 %0, 0;")
  RUN("shfl.sync.idx.b32 %0, %1, %2, 31, -1;")
  RUN("vote.sync.ballot.b32 %0, !q, -1;")
  RUN("vote.sync.any.pred p, q, -1; vote.sync.uni.pred q, q, -1; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2;")
  RUN("match.any.sync.b32 %0, %2, -1;")
  RUN("match.all.sync.b32 %0|p, 7, -1; @p not.b32 %0, %0;")
  RUN("redux.sync.min.s32 %0, %1, -1;")
  RUN("redux.sync.max.u32 %0, %1, -1;")
  RUN("redux.sync.xor.b32 %0, %1, -1;")
  RUN("bar.warp.sync -1; activemask.b32 %0;")
  RUN("bar.red.popc.u32 %0, 0, q;")
  RUN("barrier.red.or.pred p, 1, 64, !q; selp.u32 %0, 1, 0, p;")

  __shared__ unsigned handed[32];
  if (t >= 32) {
    handed[t - 32] = x;
    asm volatile("bar.arrive 2, 64;" ::: "memory");
  } else {
    asm volatile("barrier.sync.aligned 2, 64;" ::: "memory");
    x = handed[31 - t];
  }
  OUTPUT(x);
}

int main() {
  runAndPrint(collectives, {"shfl.up", "shfl.down", "shfl.idx", "ballot", "any, uni", "match.any", "match.all", "redux.min",
                            "redux.max", "redux.xor", "activemask", "bar.popc", "barrier.or", "arrive"});
}
