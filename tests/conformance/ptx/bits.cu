// PTX's bit fields, shifts, permutes, logic and comparisons, with counts beyond the width.
#include "../numeric/parts/sweep.h"

SWEEP {
  PTX1("popc.b64", r, l) PTX1("clz.b32", r, r) PTX1("clz.b64", r, l) PTX1("brev.b64", l, l) PTX1("cnot.b32", r, r) PTX1("not.b16", h, h)
  PTX1("bfind.u32", r, r) PTX1("bfind.s32", r, r) PTX1("bfind.shiftamt.s64", r, l) PTX1("bfind.u64", r, l)
  PTX3("bfe.u32", r, r, n, n) PTX3("bfe.s32", r, r, n, n) PTX3("bfe.u64", l, l, n, n) PTX3("bfe.s64", l, l, n, n)
  PTX("bfi.b32 %0, %1, 0xa5a5a5a5, %2, %3;", r, r, n, n) PTX("bfi.b64 %0, %1, 0xa5a5a5a5a5a5a5a5, %2, %3;", l, l, n, n)
  PTX2("szext.clamp.s32", r, r, n) PTX2("szext.wrap.s32", r, r, n) PTX2("szext.wrap.u32", r, r, n)
  PTX2("bmsk.clamp.b32", r, n, n) PTX2("bmsk.wrap.b32", r, n, n)
  PTX("{.reg .b32 p, o; and.b32 p, %2, 31; and.b32 o, %3, 7; sub.s32 o, o, 3; fns.b32 %0, %1, p, o;}", r, r, n, n)
  PTX2("shl.b16", h, h, n) PTX2("shl.b32", r, r, n) PTX2("shl.b64", l, l, n)
  PTX2("shr.s16", h, h, n) PTX2("shr.u16", h, h, n) PTX2("shr.s32", r, r, n) PTX2("shr.b32", r, r, n) PTX2("shr.s64", l, l, n) PTX2("shr.u64", l, l, n)
  PTX3("shf.l.wrap.b32", r, r, r, n) PTX3("shf.l.clamp.b32", r, r, r, n) PTX3("shf.r.wrap.b32", r, r, r, n) PTX3("shf.r.clamp.b32", r, r, r, n)
  PTX3("prmt.b32", r, r, r, r) PTX3("prmt.b32.f4e", r, r, r, n) PTX3("prmt.b32.b4e", r, r, r, n) PTX3("prmt.b32.rc8", r, r, r, n)
  PTX3("prmt.b32.ecl", r, r, r, n) PTX3("prmt.b32.ecr", r, r, r, n) PTX3("prmt.b32.rc16", r, r, r, n)
  PTX("lop3.b32 %0, %1, %2, %3, 0xea;", r, r, r, r) PTX("lop3.b32 %0, %1, %2, %3, (0xf0 & ~0xcc | 0x01) & 0xff;", r, r, r, r)
  PTX("{.reg .b16 l, h; mov.b32 {l, h}, %1; mov.b64 %0, {h, l, %2, h};}", l, r, h, r)
  PTX("{.reg .b8 q<4>; mov.b32 {q0, q1, q2, q3}, %1; mov.b32 %0, {q3, q0, q0, q1};}", r, r, r, r)
  PTX("mov.b64 {_, %0}, %1;", r, l, r, r)
  PTX2("set.lt.u32.s32", r, r, r) PTX2("set.hs.f32.u64", f, l, l) PTX2("set.ltu.s32.f32", r, f, f) PTX2("set.eq.ftz.u32.f32", r, f, f)
  PTX2("set.nan.f32.f64", f, d, d) PTX2("set.ge.f16x2.f16x2", h2, h2, h2) PTX2("set.neu.u32.f16x2", r, h2, h2)
  PTX("{.reg .pred p, q, s; setp.ne.b32 s, %3, 0; setp.le.xor.s32 p|q, %1, %2, !s; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2;}", r, r, r, n)
  PTX("{.reg .pred p, q; setp.gt.f16x2 p|q, %1, %2; and.pred q, p, !q; not.pred p, p; selp.u32 %0, 1, 0, p; @!q add.u32 %0, %0, 2;}", r, h2, h2, r)
  PTX3("slct.b64.s32", l, l, l, r) PTX3("slct.u32.f32", r, r, r, f) PTX3("slct.ftz.u32.f32", r, r, r, f)
}
