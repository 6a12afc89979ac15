// A ray tracer for matte and mirrored spheres above a chequered floor, with shadow rays and up to four bounces.
#include "yardstick.h"

#define BOUNCES 4
#define NEAR 1e-2f
#define FAR 60.0f

// A CPU programmer would trace a pixel just as a GPU thread does, so both sides use the same functions.
#if KERNELS && HOST
#define BOTH __host__ __device__ inline
#elif KERNELS
#define BOTH __device__
#else
#define BOTH inline
#define GLOBAL
#endif

typedef struct {
  float x, y, z;
} Vec;

typedef struct {
  Vec center;
  float radius;
  Vec color;
  float mirror;
} Sphere;

BOTH Vec vec(float x, float y, float z) {
  Vec v = {x, y, z};
  return v;
}
BOTH Vec scaled(Vec v, float t) { return vec(v.x * t, v.y * t, v.z * t); }
BOTH Vec along(Vec from, Vec way, float t) { return vec(from.x + way.x * t, from.y + way.y * t, from.z + way.z * t); }
BOTH float inner(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// The distance along the ray to the sphere, or FAR.
BOTH float intersect(GLOBAL const Sphere* sphere, Vec origin, Vec way) {
  Vec offset = along(sphere->center, origin, -1.0f);
  float middle = inner(offset, way);
  float discriminant = middle * middle - inner(offset, offset) + sphere->radius * sphere->radius;
  if (discriminant < 0.0f) return FAR;
  float t = middle - sqrtf(discriminant);
  return t > NEAR ? t : FAR;
}

BOTH bool shadowed(GLOBAL const Sphere* spheres, int count, Vec point, Vec light) {
  for (int i = 0; i < count; i++)
    if (intersect(&spheres[i], point, light) < FAR) return true;
  return false;
}

BOTH Vec tracePixel(GLOBAL const Sphere* spheres, int count, int x, int y, int width, int height) {
  Vec origin = vec(0.0f, 2.5f, -3.0f), light = vec(0.48f, 0.8f, -0.36f), color = vec(0.0f, 0.0f, 0.0f);
  Vec way = vec((x + 0.37f - 0.5f * width) / height, 0.3f - (y + 0.41f) / height, 1.0f);
  way = scaled(way, 1.0f / sqrtf(inner(way, way)));
  float weight = 1.0f;
  for (int bounce = 0; bounce < BOUNCES; bounce++) {
    float nearest = way.y < 0.0f ? -origin.y / way.y : FAR;
    int hit = -1;
    for (int i = 0; i < count; i++) {
      float t = intersect(&spheres[i], origin, way);
      if (t < nearest) {
        nearest = t;
        hit = i;
      }
    }
    if (nearest >= FAR) return along(color, vec(0.6f - 0.3f * way.y, 0.8f - 0.2f * way.y, 1.0f), weight);

    origin = along(origin, way, nearest);
    Vec normal = vec(0.0f, 1.0f, 0.0f), surface;
    float mirror = 0.0f;
    if (hit >= 0) {
      Sphere sphere = spheres[hit];
      normal = scaled(along(origin, sphere.center, -1.0f), 1.0f / sphere.radius);
      surface = sphere.color;
      mirror = sphere.mirror;
    } else {
      surface = ((int)floorf(origin.x) + (int)floorf(origin.z)) & 1 ? vec(0.9f, 0.9f, 0.9f) : vec(0.2f, 0.3f, 0.2f);
    }
    float brightness = 0.15f, facing = inner(normal, light);
    if (facing > 0.0f && !shadowed(spheres, count, origin, light)) brightness += 0.85f * facing;
    color = along(color, surface, weight * (1.0f - mirror) * brightness);
    if (mirror == 0.0f) break;
    weight *= mirror;
    way = along(way, normal, -2.0f * inner(way, normal));
  }
  return color;
}

#if KERNELS
__global__ void render(GLOBAL const Sphere* spheres, int count, GLOBAL Vec* image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) image[y * width + x] = tracePixel(spheres, count, x, y, width, height);
}
#endif

#if HOST
static void reference(const Sphere* spheres, int count, Vec* image, int width, int height) {
#pragma omp parallel for schedule(dynamic)
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) image[y * width + x] = tracePixel(spheres, count, x, y, width, height);
}

void workload(Bench& bench) {
  const int width = bench.size(640, 2), height = bench.size(400, 2), count = 32;
  auto values = bench.reals(count * sizeof(Sphere) / sizeof(float), 0, 1);
  for (int i = 0; i < count; ++i) {
    Sphere& sphere = reinterpret_cast<Sphere*>(values.data())[i];
    sphere.radius = 0.3f + 0.5f * sphere.radius;
    sphere.center = {10 * sphere.center.x - 5, sphere.radius + 2 * sphere.center.y, 1 + 8 * sphere.center.z};
    sphere.mirror = i % 2 ? 0.4f + 0.5f * sphere.mirror : 0;
  }
  auto& spheres = bench.input(std::move(values));
  // Rounding decides what a ray meets at an edge, and mirrors magnify it.
  auto& image = bench.output<float>(3 * width * height, {0, 5e-3, 2e-3});
  const dim3 grid(ceilDiv(width, 16), ceilDiv(height, 8));
  // A pixel takes about two rays, each tested against every sphere.
  bench.measure(
      {12.0 * width * height, 2.0 * 17 * count * width * height},
      [&] { LAUNCH(render, grid, dim3(16, 8), spheres.as<Sphere>(), count, image.as<Vec>(), width, height); },
      [&] {
        reference(reinterpret_cast<const Sphere*>(spheres.host), count, reinterpret_cast<Vec*>(image.host), width,
                  height);
      });
}
#endif
