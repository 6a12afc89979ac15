// The gamma function and its logarithm, both from one logarithm in pairs of doubles.
#include "devicelib/math/exponential.h"
#include "devicelib/math/logarithm.h"
#include "devicelib/math/trigonometry.h"

namespace softwarp::devicelib {
namespace {

using C = Constants<double>;
using Wide = Pair<double>;

// For x > -1/2, other than zero.
Wide logGammaWithoutReflection(double x) {
  if (x >= 10) {
    const double inverse = 1 / x;
    const Wide leading = (logPair(ReducedLog<double>(x)) + -1) * exactSum(x, -0.5);
    return leading + (C::kLogSqrtTwoPi + fma(inverse, polynomial(inverse * inverse, C::kStirling), -0.5));
  }
  // gamma(x + 1) = x gamma(x) leads to 2 + t.
  const double whole = rint(x), t = x - whole;
  Wide product{whole < 1 ? abs(t) : 1};
  if (whole < 2) product = product * exactSum(t, 1);
  for (double k = 2; k < whole; ++k) product = product * (t + k);
  const Wide nearTwo = (C::kLgammaSlope + t * polynomial(t, C::kLgamma)) * t;
  return nearTwo + logPair(product).scaled(whole < 2 ? -1 : 1);
}

// log |gamma(x)|, for x other than a pole and small enough not to overflow.
Wide logGamma(double x) {
  const bool reflects = x <= -0.5;
  const Wide direct = logGammaWithoutReflection(reflects ? -x : x);
  return reflects ? C::kLogPi - logPair(exactProduct(-x, abs(sinpi(x)))) - direct : direct;
}

bool isPole(double x) { return x <= 0 && trunc(x) == x; }

template <class T>
T lgamma(T x) {
  if (isPole(x)) return kInfinity<T>;
  const double estimate = x * (log<double>(atLeast(x, 1)) - 1);
  return T(!(estimate < 0x1p100) ? estimate : logGamma(x).rounded());
}

template <class T>
T tgamma(T x) {
  if (isPole(x)) return x == 0 ? 1 / x : kNan<T>;
  const bool isNegative = x < 0 && floor(floor(x) / 2) * 2 != floor(x);
  return T(timesExp(isNegative ? -1.0 : 1.0, logGamma(atMost<double>(x, 200))));
}

}  // namespace

SOFTWARP_EXPORT_UNARY(lgamma)
SOFTWARP_EXPORT_UNARY(tgamma)

}  // namespace softwarp::devicelib
