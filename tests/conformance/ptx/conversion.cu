// PTX's cvt between integers, floats and the 16-bit formats.
#include "../numeric/parts/sweep.h"

SWEEP {
  PTX1("cvt.s32.s8", r, r) PTX1("cvt.u64.s16", l, h) PTX1("cvt.s8.u32", r, r) PTX1("cvt.u8.s32", r, r) PTX1("cvt.s64.u32", l, r)
  PTX1("cvt.sat.s8.s32", r, r) PTX1("cvt.sat.u8.s32", r, r) PTX1("cvt.sat.s32.u32", r, r) PTX1("cvt.sat.u32.s64", r, l)
  PTX1("cvt.sat.s16.u64", h, l) PTX1("cvt.sat.u64.s32", l, r)
  PTX1("cvt.rni.s8.f32", r, f) PTX1("cvt.rzi.u8.f32", r, f) PTX1("cvt.rmi.s16.f32", h, f) PTX1("cvt.rpi.u16.f32", h, f)
  PTX1("cvt.rmi.ftz.s32.f32", r, f) PTX1("cvt.rmi.sat.s32.f32", r, f) PTX1("cvt.rni.u64.f32", l, f)
  PTX1("cvt.rni.s8.f64", r, d) PTX1("cvt.rzi.u16.f64", h, d) PTX1("cvt.rzi.s16.f64", h, d) PTX1("cvt.rpi.u32.f64", r, d) PTX1("cvt.rmi.s64.f64", l, d)
  PTX1("cvt.rni.s16.f16", h, h) PTX1("cvt.rpi.u32.f16", r, h) PTX1("cvt.rzi.s64.f16", l, h) PTX1("cvt.rzi.u8.f16", r, h)
  PTX1("cvt.rz.f32.s32", f, r) PTX1("cvt.rp.f32.u64", f, l) PTX1("cvt.rm.f64.s64", d, l) PTX1("cvt.rn.f64.s8", d, r) PTX1("cvt.rn.sat.f32.s32", f, r)
  PTX1("cvt.rn.f16.s32", h, r) PTX1("cvt.rz.f16.u64", h, l) PTX1("cvt.rp.f16.s16", h, h)
  PTX1("cvt.rni.f32.f32", f, f) PTX1("cvt.rmi.ftz.f32.f32", f, f) PTX1("cvt.rpi.f64.f64", d, d) PTX1("cvt.rzi.f16.f16", h, h) PTX1("cvt.sat.f32.f32", f, f)
  PTX1("cvt.rz.f32.f64", f, d) PTX1("cvt.rn.ftz.f32.f64", f, d) PTX1("cvt.ftz.f64.f32", d, f) PTX1("cvt.f64.f16", d, h) PTX1("cvt.sat.f64.f64", d, d)
  PTX("{.reg .f32 x; cvt.f32.f16 x, %1; mov.b32 %0, x;}", r, h, r, r) PTX1("cvt.f32.bf16", f, b)
  PTX1("cvt.rn.f16.f32", h, f) PTX1("cvt.rm.f16.f32", h, f) PTX1("cvt.rp.ftz.f16.f32", h, f) PTX1("cvt.rn.sat.f16.f32", h, f)
  PTX1("cvt.rn.f16.f64", h, d) PTX1("cvt.rp.f16.f64", h, d) PTX1("cvt.rz.bf16.f32", b, f) PTX1("cvt.rn.relu.bf16.f32", b, f)
  PTX2("cvt.rn.f16x2.f32", h2, f, f) PTX2("cvt.rz.relu.f16x2.f32", h2, f, f) PTX2("cvt.rn.bf16x2.f32", b2, f, f) PTX1("cvt.rna.tf32.f32", r, f)
  PTX1("cvt.rn.satfinite.f16.f32", h, f) PTX2("cvt.rn.relu.satfinite.bf16x2.f32", b2, f, f)
  PTX("{.reg .b64 x; or.b64 x, %1, 0x7ff0000000000000; cvt.rn.f16.f64 %0, x;}", h, l, r, r)
  PTX2("cvt.pack.sat.s16.s32", r, r, r) PTX3("cvt.pack.sat.u8.s32.b32", r, r, r, r) PTX3("cvt.pack.sat.s4.s32.b32", r, n, r, r)
}
