// __expf and its family, which PTX defines by the GPU's approximate instructions.
#include <numbers>

namespace softwarp::devicelib {

float roughExp2(float x) __asm__("llvm.nvvm.ex2.approx.f32");
float roughLog2(float x) __asm__("llvm.nvvm.lg2.approx.f");
float roughSine(float x) __asm__("llvm.nvvm.sin.approx.f");
float roughCosine(float x) __asm__("llvm.nvvm.cos.approx.f");
float roughQuotient(float x, float y) __asm__("llvm.nvvm.div.approx.f");

extern "C" {

float __nv_tanhf(float x);

float __nv_fast_expf(float x) { return roughExp2(x * std::numbers::log2e_v<float>); }
float __nv_fast_exp10f(float x) { return roughExp2(x * static_cast<float>(std::numbers::ln10 / std::numbers::ln2)); }
float __nv_fast_logf(float x) { return roughLog2(x) * std::numbers::ln2_v<float>; }
float __nv_fast_log2f(float x) { return roughLog2(x); }
float __nv_fast_log10f(float x) { return roughLog2(x) * static_cast<float>(std::numbers::ln2 / std::numbers::ln10); }
float __nv_fast_powf(float x, float y) { return roughExp2(y * roughLog2(x)); }
float __nv_fast_tanhf(float x) { return __nv_tanhf(x); }
float __nv_fast_sinf(float x) { return roughSine(x); }
float __nv_fast_cosf(float x) { return roughCosine(x); }
float __nv_fast_tanf(float x) { return roughQuotient(roughSine(x), roughCosine(x)); }
float __nv_fast_fdividef(float x, float y) { return roughQuotient(x, y); }

void __nv_fast_sincosf(float x, float* sine, float* cosine) {
  *sine = roughSine(x);
  *cosine = roughCosine(x);
}

}  // extern "C"
}  // namespace softwarp::devicelib
