// Orbits in double precision: Newton's method on Kepler's equation, then each body's angle and brightness.
#include "yardstick.h"

#define MAX_ITERATIONS 20
#define PRECISION 1e-12

#if KERNELS
__global__ void propagate(GLOBAL const double* axis, GLOBAL const double* eccentricity, GLOBAL double* angle,
                          GLOBAL double* magnitude, double time, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double a = axis[i], e = eccentricity[i];
  double mean = time * pow(a, -1.5), anomaly = mean + e * sin(mean);
  for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    double step = (anomaly - e * sin(anomaly) - mean) / (1.0 - e * cos(anomaly));
    anomaly -= step;
    if (fabs(step) < PRECISION) break;
  }
  double x = a * (cos(anomaly) - e), y = a * sqrt(1.0 - e * e) * sin(anomaly);
  double theta = atan2(y, x);
  angle[i] = theta;
  magnitude[i] = 5.0 * log10(x * x + y * y) - 2.5 * log(0.1 + exp(-fabs(theta)));
}
#endif

#if HOST
static void reference(const double* axis, const double* eccentricity, double* angle, double* magnitude, double time,
                      int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const double a = axis[i], e = eccentricity[i], mean = time * std::pow(a, -1.5);
    double anomaly = mean + e * std::sin(mean), step = 1;
    for (int iteration = 0; iteration < MAX_ITERATIONS && std::fabs(step) >= PRECISION; ++iteration)
      anomaly -= step = (anomaly - e * std::sin(anomaly) - mean) / (1 - e * std::cos(anomaly));
    const double x = a * (std::cos(anomaly) - e), y = a * std::sqrt(1 - e * e) * std::sin(anomaly);
    angle[i] = std::atan2(y, x);
    magnitude[i] = 5 * std::log10(x * x + y * y) - 2.5 * std::log(0.1 + std::exp(-std::fabs(angle[i])));
  }
}

void workload(Bench& bench) {
  const int n = bench.size(300000);
  const double time = 40;
  auto& axis = bench.input(bench.reals<double>(n, 1, 6));
  auto& eccentricity = bench.input(bench.reals<double>(n, 0, 0.7));
  auto& angle = bench.output<double>(n, {1e-11, 1e-11});
  auto& magnitude = bench.output<double>(n, {1e-11, 1e-11});
  // About four iterations: sixteen transcendental functions and five divisions or roots in all.
  bench.measure(
      {32.0 * n, 2.0 * (16 * 20 + 5 * 10 + 35) * n},
      [&] { LAUNCH(propagate, ceilDiv(n, 128), 128, axis.dev, eccentricity.dev, angle.dev, magnitude.dev, time, n); },
      [&] { reference(axis.host, eccentricity.host, angle.host, magnitude.host, time, n); });
}
#endif
