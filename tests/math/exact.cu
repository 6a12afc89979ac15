// The functions and intrinsics whose results are fully specified, in every rounding mode.
// RUN: swcc -std=c++17 --extended-lambda %s -lmpfr -o %t && %t
#include "accuracy.h"

namespace {

// Enough for any sum of a product and a double to be exact.
constexpr int kPrecision = 4300;

void convertToInteger(mpfr_ptr r, mpfr_ptr x, mpfr_rnd_t mode, long double low, long double high, long double fromNan) {
  mpfr_rint(r, x, mode);
  const long double whole = mpfr_nan_p(x) ? fromNan : fminl(fmaxl(mpfr_get_ld(r, mode), low), high);
  mpfr_set_ld(r, whole == 0 ? 0 : whole, mode);
}

template <class T>
__device__ T remquoQuotient(T x, T y) {
  int quotient;
  return isnan(remquo(x, y, &quotient)) ? 0 : quotient;
}

template <class T>
__device__ T frexpProduct(T x) {
  int exponent;
  const T fraction = frexp(x, &exponent);
  return x == 0 || !isfinite(x) || (abs(fraction) >= 0.5 && abs(fraction) < 1) ? ldexp(fraction, exponent) : 0;
}

template <class T>
__device__ T modfFraction(T x) {
  T whole;
  const T fraction = modf(x, &whole);
  return whole == trunc(x) || isnan(x) ? fraction : 1;
}

template <class T>
__host__ __device__ int exponentFrom(T y) {
  return y > 3000 ? INT_MAX : y > -3000 ? int(y) : INT_MIN;
}

template <class T>
void nextAfterReference(mpfr_ptr r, mpfr_ptr x, mpfr_ptr y) {
  mpfr_set_d(r, std::nextafter(T(mpfr_get_d(x, MPFR_RNDN)), T(mpfr_get_d(y, MPFR_RNDN))), MPFR_RNDN);
}

}  // namespace

#define CHECK_EXACT(T, call, arity, range, mode, ...) \
  CHECK_CALL(T, #T " " #call, call, arity, range, REFERENCE(__VA_ARGS__), BOUND(0), true, mode, kPrecision)
#define CHECK(call, arity, range, ...)                            \
  CHECK_EXACT(float, call, arity, range, MPFR_RNDN, __VA_ARGS__); \
  CHECK_EXACT(double, call, arity, range, MPFR_RNDN, __VA_ARGS__)
#define CHECK_MODES(T, name, arguments, arity, ...)                       \
  CHECK_EXACT(T, name##_rn arguments, arity, 10, MPFR_RNDN, __VA_ARGS__); \
  CHECK_EXACT(T, name##_rz arguments, arity, 10, MPFR_RNDZ, __VA_ARGS__); \
  CHECK_EXACT(T, name##_ru arguments, arity, 10, MPFR_RNDU, __VA_ARGS__); \
  CHECK_EXACT(T, name##_rd arguments, arity, 10, MPFR_RNDD, __VA_ARGS__)
#define CHECK_ARITHMETIC(T, prefix, fmaName)                    \
  CHECK_MODES(T, prefix##add, (x, y), 2, mpfr_add(r, x, y, m)); \
  CHECK_MODES(T, prefix##sub, (x, y), 2, mpfr_sub(r, x, y, m)); \
  CHECK_MODES(T, prefix##mul, (x, y), 2, mpfr_mul(r, x, y, m)); \
  CHECK_MODES(T, prefix##div, (x, y), 2, mpfr_div(r, x, y, m)); \
  CHECK_MODES(T, prefix##rcp, (x), 1, mpfr_ui_div(r, 1, x, m)); \
  CHECK_MODES(T, prefix##sqrt, (x), 1, mpfr_sqrt(r, x, m));     \
  CHECK_MODES(T, fmaName, (x, y, z), 3, mpfr_fma(r, x, y, z, m))

int main(int argc, char** argv) {
  Checker checker(argc, argv);
  CHECK(floor(x), 1, 10, mpfr_floor(r, x));
  CHECK(ceil(x), 1, 10, mpfr_ceil(r, x));
  CHECK(trunc(x), 1, 10, mpfr_trunc(r, x));
  CHECK(round(x), 1, 10, mpfr_round(r, x));
  CHECK(rint(x), 1, 10, mpfr_roundeven(r, x));
  CHECK(nearbyint(x), 1, 10, mpfr_roundeven(r, x));
  CHECK(llround(x), 1, 10, convertToInteger(r, x, MPFR_RNDNA, LLONG_MIN, 0x1p63L, LLONG_MIN));
  CHECK(lrint(x), 1, 10, convertToInteger(r, x, m, LLONG_MIN, 0x1p63L, LLONG_MIN));
  CHECK(fmod(x, y), 2, 100, mpfr_fmod(r, x, y, m));
  CHECK(remainder(x, y), 2, 100, mpfr_remainder(r, x, y, m));
  CHECK(remquoQuotient(x, y), 2, 100, long q = 0; mpfr_remquo(r, &q, x, y, m);
        mpfr_set_si(r, mpfr_nan_p(r) ? 0 : q % 8, m));
  CHECK(fdim(x, y), 2, 10, mpfr_dim(r, x, y, m));
  CHECK(fmin(x, y), 2, 10, mpfr_min(r, x, y, m));
  CHECK(fmax(x, y), 2, 10, mpfr_max(r, x, y, m));
  CHECK(ilogb(x), 1, 10, mpfr_set_si(r, mpfr_nan_p(x) || mpfr_zero_p(x) ? INT_MIN : ilogb(mpfr_get_d(x, m)), m));
  CHECK(frexpProduct(x), 1, 10, mpfr_set(r, x, m));
  CHECK(modfFraction(x), 1, 10, mpfr_modf(y, r, x, m));
  CHECK(ldexp(x, exponentFrom(y)), 2, 1200, mpfr_mul_2si(r, x, exponentFrom(mpfr_get_d(y, m)), m));
  CHECK(logb(x), 1, 10, mpfr_set_d(r, logb(mpfr_get_d(x, m)), m));
  CHECK_EXACT(float, nextafter(x, y), 2, 10, MPFR_RNDN, nextAfterReference<float>(r, x, y));
  CHECK_EXACT(double, nextafter(x, y), 2, 10, MPFR_RNDN, nextAfterReference<double>(r, x, y));
  CHECK_EXACT(float, __frsqrt_rn(x), 1, 10, MPFR_RNDN, mpfr_sqrt(r, x, m), mpfr_ui_div(r, 1, r, m));
  CHECK_ARITHMETIC(float, __f, __fmaf);
  CHECK_ARITHMETIC(double, __d, __fma);
  CHECK_MODES(double, __double2float, (x), 1, mpfr_set_flt(r, mpfr_get_flt(x, m), m));
  CHECK_MODES(double, __double2int, (x), 1, convertToInteger(r, x, m, INT_MIN, INT_MAX, INT_MIN));
  CHECK_MODES(double, __double2uint, (x), 1, convertToInteger(r, x, m, 0, UINT_MAX, 1U << 31));
  CHECK_MODES(float, __ll2float, (__float2ll_rz(x) | 1), 1,
              convertToInteger(r, x, MPFR_RNDZ, LLONG_MIN, 0x1p63L, LLONG_MIN),
              mpfr_set_si(r, mpfr_get_si(r, m) | 1, m));
  CHECK_MODES(double, __ull2double, (__double2ull_rz(x) | 5), 1,
              convertToInteger(r, x, MPFR_RNDZ, 0, 0x1p64L, 1ULL << 63), mpfr_set_ui(r, mpfr_get_ui(r, m) | 5, m));
  return checker.finish();
}
