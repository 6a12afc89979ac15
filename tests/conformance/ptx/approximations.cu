// PTX's approximate functions, to the few digits that any implementation shares, and at their special values.
#include <cmath>
#include <cstdio>

#define SHOW(opcode) { float r; asm(opcode " %0, %1;" : "=f"(r) : "f"(x)); isnan(r) ? printf(" nan") : printf(" %.3g", r); }

__global__ void show(float x) {
  SHOW("rcp.approx.ftz.f32") SHOW("sqrt.approx.f32") SHOW("rsqrt.approx.ftz.f32") SHOW("lg2.approx.f32") SHOW("lg2.approx.ftz.f32")
  SHOW("ex2.approx.f32") SHOW("ex2.approx.ftz.f32") SHOW("tanh.approx.f32") SHOW("cos.approx.f32") SHOW("sin.approx.ftz.f32")
  float quotient, power;
  double root;
  asm("div.full.f32 %0, 0f40400000, %1;" : "=f"(quotient) : "f"(x));
  asm("{ .reg .b16 h; cvt.rn.f16.f32 h, %1; ex2.approx.f16 h, h; cvt.f32.f16 %0, h; }" : "=f"(power) : "f"(x));
  asm("rsqrt.approx.f64 %0, %1;" : "=d"(root) : "d"(fabs((double)x)));
  printf(" %.3g %.2g %.5g\n", quotient, power, root);
}

int main() {
  const float values[] = {.3f, 2.75f, -1.25f, 0, 1e-40f, -130.5f, INFINITY};
  for (float x : values) show<<<1, 1>>>(x);
  cudaDeviceSynchronize();
}
