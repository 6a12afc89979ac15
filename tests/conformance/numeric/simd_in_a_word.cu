// The byte and halfword intrinsics, the dynamic-programming ones, and the remaining integer intrinsics.
#include "parts/sweep.h"

#define ONE(name) CASE(name##2(a.r)) CASE(name##4(a.r))
#define TWO(name) CASE(name##2(a.r, b.r)) CASE(name##4(a.r, b.r))
#define SIGNS(name) TWO(name##s) TWO(name##u)
#define DPX(name) CASE(name##_s32_relu(a.r, b.r, c.r)) CASE(name##_u32(a.r, b.r, c.r)) CASE(name##_s16x2_relu(a.r, b.r, c.r)) CASE(name##_u16x2(a.r, b.r, c.r))

SWEEP {
  ONE(__vabs) ONE(__vabsss) ONE(__vneg) ONE(__vnegss)
  TWO(__vadd) TWO(__vaddss) TWO(__vaddus) TWO(__vsub) TWO(__vsubss) TWO(__vsubus) TWO(__vhaddu) TWO(__vseteq) TWO(__vcmpne)
  SIGNS(__vabsdiff) SIGNS(__vavg) SIGNS(__vmin) SIGNS(__vmax) SIGNS(__vsad) SIGNS(__vsetlt) SIGNS(__vcmpge)
  DPX(__vimax3) DPX(__viaddmin) CASE(__vimin_s16x2_relu(a.r, b.r))
  CASE(__byte_perm(a.r, b.r, c.r)) CASE(__dp2a_lo((int)a.r, (int)b.r, (int)c.r)) CASE(__dp2a_hi(a.r, b.r, c.r))
  CASE(__mul64hi(a.l, b.l)) CASE(__rhadd(a.r, b.r)) CASE(__uhadd(a.r, b.r)) CASE(__usad(a.r, b.r, c.r)) CASE(__ffsll(a.l))
  CASE(__fns(a.r, b.n % 32, (int)(c.n % 8) - 3)) CASE(min(a.r, (int)b.r)) CASE(max((long long)a.l, b.l)) CASE(abs((int)a.r))
}
