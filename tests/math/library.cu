// Every function of the math library is within the bound that CUDA documents for it.
// RUN: swcc -std=c++17 --extended-lambda %s -lmpfr -o %t
// RUN: %t | tee %t.default
// The other engine gives the same bits.
// RUN: env SOFTWARP_ENGINE=threads %t | diff - %t.default
#include "accuracy.h"

namespace {

constexpr mpfr_rnd_t kNearest = MPFR_RNDN;
constexpr double kUnbounded = INFINITY;

void erfcxReference(mpfr_ptr r, mpfr_ptr x) {
  if (mpfr_cmp_d(x, 1000) > 0) {  // the asymptotic series, where erfc would underflow even in MPFR
    const long double a = mpfr_get_ld(x, kNearest), u = 1 / (2 * a * a);
    mpfr_set_ld(r, (1 - u * (1 - 3 * u * (1 - 5 * u))) / (a * sqrtl(M_PIl)), kNearest);
    return;
  }
  mpfr_erfc(r, x, kNearest), mpfr_sqr(x, x, kNearest), mpfr_exp(x, x, kNearest), mpfr_mul(r, r, x, kNearest);
}

// Bisection in long double, then Newton's method: r solves erf(r) = y, or erfc(r) = y.
void inverseErfReference(mpfr_ptr r, mpfr_ptr y, mpfr_ptr step, mpfr_ptr slope, bool complement) {
  const long double target = mpfr_get_ld(y, kNearest), inner = complement ? 1 - target : target;
  const bool atEnd = complement ? target == 0 || target == 2 : fabsl(target) == 1;
  const bool inside = complement ? target > 0 && target < 2 : fabsl(target) < 1;
  if (!inside || inner == 0) return void(mpfr_set_ld(r, atEnd ? inner * INFINITY : inside ? inner : NAN, kNearest));
  long double guess = 0;
  for (long double width = 16; width > 0x1p-40 && fabsl(inner) > 0x1p-20; width /= 2)
    guess += (complement ? erfcl(guess) > target : erfl(guess) < target) ? width : -width;
  mpfr_set_ld(r, guess, kNearest);
  for (int k = 0; k < 4; ++k) {
    (complement ? mpfr_erfc : mpfr_erf)(step, r, kNearest), mpfr_sub(step, step, y, kNearest);
    mpfr_sqr(slope, r, kNearest), mpfr_exp(slope, slope, kNearest), mpfr_mul(step, step, slope, kNearest);
    mpfr_mul_d(step, step, (complement ? 1 : -1) / M_2_SQRTPI, kNearest), mpfr_add(r, r, step, kNearest);
  }
}

// MPFR leaves the limit at minus infinity unsigned.
void oddBesselReference(mpfr_ptr r, int order, mpfr_ptr x) {
  mpfr_jn(r, order, x, kNearest);
  if (mpfr_inf_p(x)) mpfr_copysign(r, r, x, kNearest);
}

void modifiedBesselReference(mpfr_ptr r, mpfr_ptr x, mpfr_ptr term, int order) {
  if (mpfr_nan_p(x)) return mpfr_set_nan(r);
  if (fabs(mpfr_get_d(x, kNearest)) > 800) return mpfr_set_inf(r, order == 0 ? 1 : mpfr_sgn(x));
  mpfr_div_ui(x, x, 2, kNearest), mpfr_pow_ui(term, x, order, kNearest), mpfr_set(r, term, kNearest);
  mpfr_sqr(x, x, kNearest);
  for (unsigned k = 1, terms = 40 + 2 * sqrt(mpfr_get_d(x, kNearest)); k < terms; ++k)
    mpfr_mul(term, term, x, kNearest), mpfr_div_ui(term, term, k * (k + order), kNearest),
        mpfr_add(r, r, term, kNearest);
}

void scaleBySqrt2(mpfr_ptr x, mpfr_ptr scratch, double factor) {
  mpfr_sqrt_ui(scratch, 2, kNearest), mpfr_mul(x, x, scratch, kNearest), mpfr_mul_d(x, x, factor, kNearest);
}

template <class T>
__device__ T ofBoth(void (*both)(T, T*, T*), T x, bool cosine) {
  T results[2];
  both(x, &results[0], &results[1]);
  return results[cosine];
}

template <class T>
__device__ T ofArray(T (*function)(int, const T*), T x, T y, T z) {
  const T values[] = {x, y, z};
  return function(3, values);
}

}  // namespace

#define CHECK_WITH_BOUNDS(name, arguments, arity, floatRange, floatBound, doubleRange, doubleBound, ...)  \
  CHECK_CALL(float, #name "f", name##f arguments, arity, floatRange, REFERENCE(__VA_ARGS__), floatBound); \
  CHECK_CALL(double, #name, name arguments, arity, doubleRange, REFERENCE(__VA_ARGS__), doubleBound)
#define CHECK(name, arguments, arity, range, floatUlps, doubleUlps, ...) \
  CHECK_WITH_BOUNDS(name, arguments, arity, range, BOUND(floatUlps), range, BOUND(doubleUlps), __VA_ARGS__)
#define UNARY(name, range, floatUlps, doubleUlps) \
  CHECK(name, (x), 1, range, floatUlps, doubleUlps, mpfr_##name(r, x, m))
#define BINARY(name, range, floatUlps, doubleUlps) \
  CHECK(name, (x, y), 2, range, floatUlps, doubleUlps, mpfr_##name(r, x, y, m))
#define EXPONENTIAL(name, floatRange, floatUlps, doubleRange, doubleUlps) \
  CHECK_WITH_BOUNDS(name, (x), 1, floatRange, BOUND(floatUlps), doubleRange, BOUND(doubleUlps), mpfr_##name(r, x, m))
#define ALSO_ON_HOST(name, range, floatUlps, doubleUlps, ...)                            \
  CHECK(name, (x), 1, range, floatUlps, doubleUlps, __VA_ARGS__);                        \
  checker.onHost<float>(#name "f", {1, range, REFERENCE(__VA_ARGS__), BOUND(floatUlps)}, \
                        [](float x) { return name##f(x); });                             \
  checker.onHost<double>(#name, {1, range, REFERENCE(__VA_ARGS__), BOUND(doubleUlps)}, [](double x) { return name(x); })
#define BESSEL(name, arguments, limit, ...)                                             \
  CHECK_WITH_BOUNDS(name, arguments, 1, 30, BOUND(9, fabs(x) < limit ? 0 : 2.2e-6), 30, \
                    BOUND(7, fabs(x) < limit ? 0 : 5e-12), __VA_ARGS__)

void checkElementary(Checker& checker) {
  EXPONENTIAL(exp, 110, 2, 750, 1);
  EXPONENTIAL(exp2, 155, 2, 1080, 1);
  EXPONENTIAL(exp10, 47, 2, 330, 1);
  EXPONENTIAL(expm1, 90, 1, 712, 1);
  EXPONENTIAL(sinh, 90, 3, 712, 2);
  EXPONENTIAL(cosh, 90, 2, 712, 1);
  UNARY(tanh, 20, 2, 1);
  UNARY(log, 10, 1, 1);
  UNARY(log2, 10, 1, 1);
  UNARY(log10, 10, 2, 1);
  UNARY(log1p, 10, 1, 1);
  UNARY(asinh, 10, 3, 3);
  UNARY(acosh, 10, 4, 3);
  UNARY(atanh, 1, 3, 2);
  UNARY(sin, 1000, 2, 2);
  UNARY(cos, 1000, 2, 2);
  UNARY(tan, 1000, 4, 2);
  UNARY(asin, 1, 2, 2);
  UNARY(acos, 1, 2, 2);
  UNARY(atan, 10, 2, 2);
  BINARY(atan2, 10, 3, 2);
  BINARY(pow, 200, 4, 2);
  BINARY(hypot, 10, 3, 2);
  UNARY(sqrt, 10, 0, 0);
  UNARY(cbrt, 10, 1, 1);
  ALSO_ON_HOST(sinpi, 10, 1, 2, mpfr_sinpi(r, x, m));
  ALSO_ON_HOST(cospi, 10, 1, 2, mpfr_cospi(r, x, m));
  ALSO_ON_HOST(rsqrt, 10, 2, 1, mpfr_sqrt(r, x, m), mpfr_ui_div(r, 1, r, m));
  ALSO_ON_HOST(rcbrt, 10, 1, 1, mpfr_cbrt(r, x, m), mpfr_ui_div(r, 1, r, m));
  CHECK(rhypot, (x, y), 2, 10, 2, 1, mpfr_hypot(r, x, y, m), mpfr_ui_div(r, 1, r, m));
  CHECK(norm3d, (x, y, z), 3, 10, 3, 2, mpfr_hypot(r, x, y, m), mpfr_hypot(r, r, z, m));
  CHECK(rnorm3d, (x, y, z), 3, 10, 2, 1, mpfr_hypot(r, x, y, m), mpfr_hypot(r, r, z, m), mpfr_ui_div(r, 1, r, m));
  CHECK(norm4d, (x, y, z, x), 3, 10, 3, 2, mpfr_hypot(r, x, y, m), mpfr_hypot(z, x, z, m), mpfr_hypot(r, r, z, m));
  CHECK(rnorm4d, (x, y, z, 0), 3, 10, 2, 1, mpfr_hypot(r, x, y, m), mpfr_hypot(r, r, z, m), mpfr_ui_div(r, 1, r, m));
  CHECK_CALL(float, "sincosf", ofBoth(sincosf, x, false), 1, 1000, REFERENCE(mpfr_sin(r, x, m)), BOUND(2));
  CHECK_CALL(double, "sincos", ofBoth<double>(sincos, x, true), 1, 1000, REFERENCE(mpfr_cos(r, x, m)), BOUND(2));
  CHECK_CALL(float, "sincospif", ofBoth(sincospif, x, true), 1, 10, REFERENCE(mpfr_cospi(r, x, m)), BOUND(1));
  CHECK_CALL(double, "sincospi", ofBoth<double>(sincospi, x, false), 1, 10, REFERENCE(mpfr_sinpi(r, x, m)), BOUND(2));
  CHECK_CALL(float, "normf", ofArray(normf, x, y, z), 3, 10, REFERENCE(mpfr_hypot(r, x, y, m), mpfr_hypot(r, r, z, m)),
             BOUND(3));
  CHECK_CALL(double, "rnorm", ofArray(rnorm, x, y, z), 3, 10,
             REFERENCE(mpfr_hypot(r, x, y, m), mpfr_hypot(r, r, z, m), mpfr_ui_div(r, 1, r, m)), BOUND(1));
  CHECK_CALL(double, "cube", pow(x, 3), 1, 10, REFERENCE(mpfr_pow_si(r, x, 3, m)), BOUND(2));
  CHECK_CALL(float, "integer power", pow(x, -7), 1, 10, REFERENCE(mpfr_pow_si(r, x, -7, m)), BOUND(1));
}

void checkSpecial(Checker& checker) {
  UNARY(erf, 6, 2, 2);
  EXPONENTIAL(erfc, 11, 4, 28, 5);
  ALSO_ON_HOST(erfcx, 28, 4, 4, erfcxReference(r, x));
  ALSO_ON_HOST(normcdf, 39, 5, 5, scaleBySqrt2(x, y, -0.5), mpfr_erfc(r, x, m), mpfr_div_ui(r, r, 2, m));
  ALSO_ON_HOST(erfinv, 1, 2, 5, inverseErfReference(r, x, y, z, false));
  ALSO_ON_HOST(erfcinv, 1, 4, 6, inverseErfReference(r, x, y, z, true));
  ALSO_ON_HOST(normcdfinv, 1, 5, 8, mpfr_mul_ui(x, x, 2, m), inverseErfReference(r, x, y, z, true),
               scaleBySqrt2(r, y, mpfr_zero_p(r) ? 1 : -1));
  CHECK_WITH_BOUNDS(lgamma, (x), 1, 40, BOUND(6), 40, BOUND(4, x > -23.0001 && x < -2.2637 ? 1e-15 : 0), int sign;
                    mpfr_lgamma(r, &sign, x, m));
  CHECK_WITH_BOUNDS(tgamma, (x), 1, 45, BOUND(5), 185, BOUND(10), mpfr_gamma(r, x, m));
  BESSEL(j0, (x), 8, mpfr_j0(r, x, m));
  BESSEL(j1, (x), 8, oddBesselReference(r, 1, x));
  BESSEL(y0, (x), 8, mpfr_y0(r, x, m));
  BESSEL(y1, (x), 8, mpfr_y1(r, x, m));
  BESSEL(jn, (5, x), 5, oddBesselReference(r, 5, x));
  BESSEL(yn, (5, x), 5, mpfr_yn(r, 5, x, m));
  CHECK_WITH_BOUNDS(jn, (128, x), 1, 300, BOUND(9, 2.2e-6), 300, BOUND(7, 5e-12), mpfr_jn(r, 128, x, m));
  CHECK(cyl_bessel_i0, (x), 1, 100, 6, 6, modifiedBesselReference(r, x, y, 0));
  CHECK(cyl_bessel_i1, (x), 1, 100, 6, 6, modifiedBesselReference(r, x, y, 1));
}

void checkFast(Checker& checker) {
  CHECK_CALL(float, "__expf", __expf(x), 1, 100, REFERENCE(mpfr_exp(r, x, m)), BOUND(2));
  CHECK_CALL(float, "__exp10f", __exp10f(x), 1, 40, REFERENCE(mpfr_exp10(r, x, m)), BOUND(2 + floor(fabs(2.97 * x))),
             false);
  CHECK_CALL(float, "__logf", __logf(x), 1, 10, REFERENCE(mpfr_log(r, x, m)), BOUND(3));
  CHECK_CALL(float, "__log2f", __log2f(x), 1, 10, REFERENCE(mpfr_log2(r, x, m)), BOUND(2));
  CHECK_CALL(float, "__log10f", __log10f(x), 1, 10, REFERENCE(mpfr_log10(r, x, m)), BOUND(3), false);
  CHECK_CALL(float, "__sinf", __sinf(x), 1, M_PI, REFERENCE(mpfr_sin(r, x, m)),
             BOUND(0, fabs(x) <= M_PI ? exp2(-21.41) : kUnbounded), false);
  CHECK_CALL(float, "__cosf", __cosf(x), 1, M_PI, REFERENCE(mpfr_cos(r, x, m)),
             BOUND(0, fabs(x) <= M_PI ? exp2(-21.19) : kUnbounded));
  CHECK_CALL(float, "__tanf", __tanf(x), 1, 1, REFERENCE(mpfr_tan(r, x, m)), BOUND(0, fabs(x) <= 1 ? 2e-6 : kUnbounded),
             false);
  CHECK_CALL(float, "__tanhf", __tanhf(x), 1, 10, REFERENCE(mpfr_tanh(r, x, m)), BOUND(2));
  CHECK_CALL(float, "__powf", __powf(x, 2.5f), 1, 10, REFERENCE(mpfr_set_d(y, 2.5, m), mpfr_pow(r, x, y, m)),
             BOUND(16, x > 0.1 && x < 10 ? 0 : kUnbounded), false);
  CHECK_CALL(float, "__fdividef", __fdividef(y, x), 2, 10, REFERENCE(mpfr_div(r, y, x, m)),
             BOUND(2, fabs(x) <= 0x1p126 ? 0 : kUnbounded), false);
}

int main(int argc, char** argv) {
  Checker checker(argc, argv);
  checkElementary(checker);
  checkSpecial(checker);
    if (!Checker::isOnGpu()) checkFast(checker);
  CHECK_CALL(float, "rough tanh", __tanhf(x), 1, 10, REFERENCE(mpfr_tanh(r, x, m)), BOUND(0, 0x1p-10), false);
  return checker.finish();
}
