// Seven-point heat diffusion with 8x8x8 blocks, a thread per cell and clamped neighbours at the walls.
#include "yardstick.h"

#define RATE 0.1f

#if KERNELS
__global__ void diffuse(GLOBAL const float* in, GLOBAL float* out, int nx, int ny, int nz) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= nx || y >= ny || z >= nz) return;
  int c = (z * ny + y) * nx + x;
  int west = x == 0 ? c : c - 1, east = x == nx - 1 ? c : c + 1;
  int north = y == 0 ? c : c - nx, south = y == ny - 1 ? c : c + nx;
  int below = z == 0 ? c : c - nx * ny, above = z == nz - 1 ? c : c + nx * ny;
  out[c] = (1.0f - 6.0f * RATE) * in[c] + RATE * (in[west] + in[east] + in[north] + in[south] + in[below] + in[above]);
}
#endif

#if HOST
static void reference(const float* in, float* out, int nx, int ny, int nz) {
#pragma omp parallel for
  for (int z = 0; z < nz; ++z)
    for (int y = 0; y < ny; ++y) {
      const float* row = in + (z * ny + y) * nx;
      const float *north = y == 0 ? row : row - nx, *south = y == ny - 1 ? row : row + nx;
      const float *below = z == 0 ? row : row - nx * ny, *above = z == nz - 1 ? row : row + nx * ny;
      float* result = out + (row - in);
      const auto update = [&](int west, int x, int east) {
        result[x] =
            (1 - 6 * RATE) * row[x] + RATE * (row[west] + row[east] + north[x] + south[x] + below[x] + above[x]);
      };
      update(0, 0, std::min(1, nx - 1));
#pragma omp simd
      for (int x = 1; x < nx - 1; ++x) update(x - 1, x, x + 1);
      update(std::max(0, nx - 2), nx - 1, nx - 1);
    }
}

void workload(Bench& bench) {
  const int nx = bench.size(128, 3), ny = bench.size(128, 3), nz = bench.size(64, 3), steps = 4;
  auto& a = bench.inout(bench.reals(nx * ny * nz, 0, 1), {1e-5});
  auto& b = bench.output<float>(nx * ny * nz, {1e-5});
  const dim3 grid(ceilDiv(nx, 8), ceilDiv(ny, 8), ceilDiv(nz, 8)), block(8, 8, 8);
  const double updates = 1.0 * nx * ny * nz * steps;
  bench.measure(
      {8 * updates, 8 * updates},
      [&] {
        for (int step = 0; step < steps; step += 2) {
          LAUNCH(diffuse, grid, block, a.dev, b.dev, nx, ny, nz);
          LAUNCH(diffuse, grid, block, b.dev, a.dev, nx, ny, nz);
        }
      },
      [&] {
        for (int step = 0; step < steps; step += 2) {
          reference(a.host, b.host, nx, ny, nz);
          reference(b.host, a.host, nx, ny, nz);
        }
      });
}
#endif
