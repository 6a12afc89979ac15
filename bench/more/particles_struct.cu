// Particles kept as an array of nine-field structs: gravity, drag, a bouncing floor and a lifetime.
#include "yardstick.h"

#define GRAVITY 9.81f
#define DRAG 0.1f
#define BOUNCE 0.6f

typedef struct {
  float x, y, z;
  float vx, vy, vz;
  float mass, age, lifetime;
} Particle;

#if KERNELS
__global__ void advance(GLOBAL Particle* particles, float dt, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Particle p = particles[i];
  if (p.age >= p.lifetime) return;
  float damping = 1.0f - dt * DRAG * sqrtf(p.vx * p.vx + p.vy * p.vy + p.vz * p.vz) / p.mass;
  p.vx *= damping;
  p.vy = p.vy * damping - GRAVITY * dt;
  p.vz *= damping;
  p.x += p.vx * dt;
  p.y += p.vy * dt;
  p.z += p.vz * dt;
  if (p.y < 0.0f) {
    p.y = -p.y;
    p.vy *= -BOUNCE;
  }
  p.age += dt;
  particles[i] = p;
}
#endif

#if HOST
static void reference(Particle* particles, float dt, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Particle& p = particles[i];
    if (p.age >= p.lifetime) continue;
    const float damping = 1 - dt * DRAG * std::sqrt(p.vx * p.vx + p.vy * p.vy + p.vz * p.vz) / p.mass;
    p.x += dt * (p.vx *= damping);
    p.y += dt * (p.vy = p.vy * damping - GRAVITY * dt);
    p.z += dt * (p.vz *= damping);
    p.vy *= p.y < 0 ? -BOUNCE : 1;
    p.y = std::fabs(p.y);
    p.age += dt;
  }
}

void workload(Bench& bench) {
  const int n = bench.size(400000), steps = 4, fields = sizeof(Particle) / sizeof(float);
  const float dt = 1.0f / 64;
  auto values = bench.reals(n * fields, -4, 4);
  for (int i = 0; i < n; ++i) {
    Particle& p = reinterpret_cast<Particle*>(values.data())[i];
    p.y = std::fabs(p.y);
    p.mass += 5;
    p.age += 4;
    p.lifetime += 9;
  }
  // A particle that ends a step within rounding of the floor may bounce a step later.
  auto& particles = bench.inout(std::move(values), {1e-5, 1e-5, 1e-5});
  bench.measure(
      {2.0 * sizeof(Particle) * n * steps, 40.0 * n * steps},
      [&] {
        for (int step = 0; step < steps; ++step) LAUNCH(advance, ceilDiv(n, 256), 256, particles.as<Particle>(), dt, n);
      },
      [&] {
        for (int step = 0; step < steps; ++step) reference(reinterpret_cast<Particle*>(particles.host), dt, n);
      });
}
#endif
