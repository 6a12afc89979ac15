// PTX's scalar and SIMD video instructions, with selectors, saturation and second operations.
#include "../numeric/parts/sweep.h"

SWEEP {
  PTX2("vadd.s32.u32.s32.sat", r, r, r) PTX2("vsub.u32.s32.u32.sat", r, r, r) PTX3("vabsdiff.s32.s32.s32.add", r, r, r, r)
  PTX("vmin.s32.s32.u32.max %0, %1.b2, %2.h1, %3;", r, r, r, r) PTX("vmax.u32.u32.u32.min %0, %1.h0, %2.b3, %3;", r, r, r, r)
  PTX("vadd.u32.u32.u32 %0.b1, %1.b0, %2.b3, %3;", r, r, r, r) PTX("vsub.s32.s32.s32 %0.h1, %1.h0, %2.h1, %3;", r, r, r, r)
  PTX("vadd.u32.u32.u32 %0.h1, %1, %2, %3;", r, r, r, r) PTX("vmax.s32.s32.s32 %0.h0, %1, %2, %3;", r, r, r, r)
  PTX("vadd.u32.u32.u32 %0.b2, %1, %2, %3;", r, r, r, r) PTX("vsub.u32.u32.u32 %0.b3, %1, %2, %3;", r, r, r, r)
  PTX3("vshr.u32.u32.u32.clamp.add", r, r, n, r) PTX3("vshl.u32.u32.u32.clamp.add", r, r, n, r)
  PTX("vshr.s32.s32.u32.wrap %0, %1, %2.b0;", r, r, n, r) PTX("vshl.u32.u32.u32.wrap %0, %1.b1, %2;", r, r, n, r)
  PTX2("vset.s32.u32.lt", r, r, r) PTX("vset.u32.u32.ge.add %0, %1.h1, %2.h0, %3;", r, r, r, r)
  PTX3("vabsdiff4.u32.u32.u32.add", r, r, r, r) PTX3("vabsdiff4.s32.s32.s32", r, r, r, r) PTX3("vadd4.s32.s32.u32.sat", r, r, r, r)
  PTX3("vsub4.u32.u32.u32.sat", r, r, r, r) PTX3("vavrg4.s32.s32.s32", r, r, r, r) PTX3("vset4.s32.s32.gt", r, r, r, r)
  PTX("vmin4.s32.s32.s32 %0.b20, %1.b0167, %2.b4412, %3;", r, r, r, r) PTX("vset4.u32.u32.ne.add %0.b31, %1, %2, %3;", r, r, r, r)
  PTX3("vadd2.u32.u32.u32.sat", r, r, r, r) PTX3("vavrg2.u32.u32.u32", r, r, r, r) PTX3("vsub2.s32.s32.s32.add", r, r, r, r)
  PTX("vmax2.s32.s32.s32 %0.h1, %1.h03, %2.h12, %3;", r, r, r, r)
}
