// PTX's integer arithmetic, with carries, saturation, wide products and division by zero.
#include "../numeric/parts/sweep.h"

#define COMMON(type, T) \
  PTX2("add." type, T, T, T) PTX2("sub." type, T, T, T) PTX2("mul.lo." type, T, T, T) PTX2("mul.hi." type, T, T, T) \
  PTX3("mad.hi." type, T, T, T, T) PTX3("sad." type, T, T, T, T) PTX2("min." type, T, T, T) PTX2("max." type, T, T, T)

SWEEP {
  COMMON("s16", h) COMMON("u32", r) COMMON("s32", r) COMMON("u64", l) COMMON("s64", l)
  PTX2("add.sat.s32", r, r, r) PTX2("sub.sat.s32", r, r, r) PTX3("mad.hi.sat.s32", r, r, r, r)
  PTX2("mul.wide.s16", r, h, h) PTX2("mul.wide.u32", l, r, r) PTX3("mad.wide.s32", l, r, r, l) PTX3("mad.lo.s64", l, l, l, l)
  PTX2("mul24.lo.s32", r, r, r) PTX2("mul24.hi.s32", r, r, r) PTX3("mad24.hi.u32", r, r, r, r) PTX3("mad24.hi.sat.s32", r, r, r, r)
  PTX2("div.u32", r, r, r) PTX2("div.s32", r, r, r) PTX2("rem.u32", r, r, r) PTX2("rem.s32", r, r, r)
  PTX1("abs.s32", r, r) PTX1("neg.s16", h, h) PTX1("abs.s64", l, l)
  PTX3("dp4a.u32.s32", r, r, r, r) PTX3("dp4a.s32.s32", r, r, r, r) PTX3("dp2a.lo.s32.u32", r, r, r, r) PTX3("dp2a.hi.u32.s32", r, r, r, r)
  PTX("{.reg .u32 t; add.cc.u32 t, %1, %2; addc.cc.u32 t, %2, %3; addc.u32 %0, t, 0;}", r, r, r, r)
  PTX("{.reg .u32 t; sub.cc.u32 t, %1, %2; subc.cc.u32 t, %2, %3; subc.u32 %0, t, 0;}", r, r, r, r)
  PTX("{.reg .u64 t; sub.cc.u64 t, %1, %2; subc.u64 %0, %3, 0;}", l, l, l, l)
  PTX("{.reg .u32 t; sub.cc.u32 t, %1, %2; addc.u32 %0, %3, 0;}", r, r, r, r)
  PTX("{.reg .u32 t; add.cc.u32 t, %1, %2; subc.u32 %0, %3, 0;}", r, r, r, r)
  PTX("{.reg .u32 t; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.cc.u32 t, %1, %2, %3; addc.u32 %0, t, t;}", r, r, r, r)
  PTX("{.reg .u64 t; mad.lo.cc.u64 t, %1, %2, %3; madc.hi.s64 %0, %1, %2, t;}", l, l, l, l)
  PTX("add.s32 %0, %1, (1 << 4 | 010) - 0x3U * -0b11 + ~5 / 2;", r, r, r, r)
}
