// flags: -ftz=true
// With -ftz=true, a product that would round up to the smallest normal float is zero too.
#include "parts/sweep.h"

SWEEP {
  CASE(a.f + b.f) CASE(a.f * b.f) CASE(a.f / b.f) CASE(fmaf(a.f, b.f, c.f)) CASE(sqrtf(a.f)) CASE(a.f == b.f) CASE(a.f < b.f)
  CASE(floorf(a.f)) CASE(__float2int_rd(a.f)) CASE((double)a.f) CASE((float)a.d) CASE(a.d * b.d) CASE(a.d + b.d) CASE(a.f)
}
