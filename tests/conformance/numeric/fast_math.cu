// flags: --use_fast_math
// Fast math: functions become their intrinsics, float denormals flush to zero, and doubles are left alone.
#include <cstdio>

__global__ void compute(float x, float minusTwo, float three, float tiny, double tinyDouble) {
  printf("values %.4g %.4g %.4g %.4g %.4g %.4g %.4g\n", expf(x), exp10f(x), logf(x), log10f(x), sinf(x), tanf(x), powf(x, three));
  printf("overloads %.4g %.4g %.4g %.10g\n", exp(x), std::cos(x), tanhf(x), exp((double)x));
  printf("negative base %d, constant exponent %d, double %g\n", (int)isnan(powf(minusTwo, three)), (int)isnan(powf(minusTwo, 2.f)),
         pow((double)minusTwo, 3.));
  printf("flushed %08x %08x %08x\n", __float_as_uint(tiny * x), __float_as_uint(-tiny * x), __float_as_uint(expf(minusTwo * 45)));
  printf("double denormal %016llx\n", __double_as_longlong(tinyDouble / 1024));
}

int main() {
  compute<<<1, 1>>>(.375f, -2, 3, 0x1p-126f, 0x1p-1022);
  cudaDeviceSynchronize();
}
