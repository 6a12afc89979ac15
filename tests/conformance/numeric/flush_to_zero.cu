// flags: -ftz=true
// With -ftz=true, float denormals are zero as operands and as results; moves and doubles keep them.
#include "parts/sweep.h"

SWEEP {
  if (a.f > .99f && a.f < 1) a.f = .75f;  // no product is to round up to the smallest normal number
  if (b.f > .99f && b.f < 1) b.f = .75f;
  CASE(a.f + b.f) CASE(a.f * b.f) CASE(a.f / b.f) CASE(fmaf(a.f, b.f, c.f)) CASE(sqrtf(a.f)) CASE(a.f == b.f) CASE(a.f < b.f)
  CASE(floorf(a.f)) CASE(__float2int_rd(a.f)) CASE((double)a.f) CASE((float)a.d) CASE(a.d * b.d) CASE(a.d + b.d) CASE(a.f)
}
