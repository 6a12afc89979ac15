// PTX's floating-point arithmetic in every type, with rounding, flushing, saturation and literals.
#include "../numeric/parts/sweep.h"

#define ROUNDED(suffix, T) \
  PTX2("add" suffix, T, T, T) PTX2("sub" suffix, T, T, T) PTX2("mul" suffix, T, T, T) PTX2("div" suffix, T, T, T) \
  PTX3("fma" suffix, T, T, T, T) PTX1("rcp" suffix, T, T) PTX1("sqrt" suffix, T, T)
#define SIGNS(suffix, T) PTX1("abs" suffix, T, T) PTX1("neg" suffix, T, T) PTX2("min" suffix, T, T, T) PTX2("max" suffix, T, T, T)
#define TEST(property) PTX("{.reg .pred p; testp." property ".f32 p, %1; selp.u32 %0, 1, 0, p;}", r, f, r, r)

SWEEP {
  ROUNDED(".rn.f32", f) ROUNDED(".rz.ftz.f32", f) ROUNDED(".rm.f32", f) ROUNDED(".rp.f64", d) ROUNDED(".rm.f64", d)
  SIGNS(".f32", f) SIGNS(".ftz.f32", f) SIGNS(".f64", d) SIGNS(".f16x2", h2) SIGNS(".ftz.f16", h) SIGNS(".bf16x2", b2)
  PTX2("add.sat.f32", f, f, f) PTX3("mad.rn.ftz.sat.f32", f, f, f, f) PTX2("min.NaN.f32", f, f, f) PTX2("max.NaN.f16", h, h, h)
  PTX2("div.rn.ftz.f32", f, f, f) PTX2("mul.rp.ftz.f32", f, f, f) PTX2("copysign.f32", f, f, f) TEST("normal") TEST("subnormal") TEST("finite") TEST("number")
  PTX2("add.f16", h, h, h) PTX2("sub.ftz.f16x2", h2, h2, h2) PTX2("mul.rn.sat.f16x2", h2, h2, h2) PTX2("mul.ftz.f16", h, h, h)
  PTX3("fma.rn.f16x2", h2, h2, h2, h2) PTX3("fma.rn.ftz.sat.f16", h, h, h, h) PTX3("fma.rn.relu.f16", h, h, h, h)
  PTX3("fma.rn.bf16x2", b2, b2, b2, b2) PTX3("fma.rn.relu.bf16", b, b, b, b)
  PTX("fma.rn.f32 %0, %1, 0fBF800001, -1.5e-3;", f, f, r, r) PTX("add.rn.f64 %0, %1, 0d3FF0000000000001;", d, d, r, r)
  PTX("mov.b32 %0, 0f3F800000;", r, r, r, r) PTX("mov.f32 %0, 0.1;", f, r, r, r)
}
