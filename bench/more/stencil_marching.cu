// Eighth-order acoustic wave step in 3D: a 2D block marches along z with a register queue and a shared plane.
#include "yardstick.h"

#define RADIUS 4
#define TILE_X 32
#define TILE_Y 8

#if KERNELS
CONSTANT_ARRAY(float, weights, RADIUS + 1);

// The volume is padded by RADIUS on every side; nx and ny are multiples of the tile.
__global__ void waveStep(GLOBAL const float* __restrict__ now, GLOBAL const float* __restrict__ speed,
                         GLOBAL float* __restrict__ other, int nx, int ny, int nz CONSTANT_PARAMETER(float, weights)) {
  __shared__ float tile[TILE_Y + 2 * RADIUS][TILE_X + 2 * RADIUS];
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int tx = threadIdx.x + RADIUS, ty = threadIdx.y + RADIUS;
  int pitch = nx + 2 * RADIUS, plane = pitch * (ny + 2 * RADIUS);
  int at = (y + RADIUS) * pitch + x + RADIUS;

  float column[2 * RADIUS + 1];
#pragma unroll
  for (int i = 0; i < 2 * RADIUS; i++) column[i + 1] = now[at + i * plane];
  at += RADIUS * plane;

  for (int z = 0; z < nz; z++, at += plane) {
#pragma unroll
    for (int i = 0; i < 2 * RADIUS; i++) column[i] = column[i + 1];
    column[2 * RADIUS] = now[at + RADIUS * plane];

    __syncthreads();
    if (threadIdx.y < RADIUS) {
      tile[threadIdx.y][tx] = now[at - RADIUS * pitch];
      tile[ty + TILE_Y][tx] = now[at + TILE_Y * pitch];
    }
    if (threadIdx.x < RADIUS) {
      tile[ty][threadIdx.x] = now[at - RADIUS];
      tile[ty][tx + TILE_X] = now[at + TILE_X];
    }
    tile[ty][tx] = column[RADIUS];
    __syncthreads();

    float laplacian = weights[0] * column[RADIUS];
#pragma unroll
    for (int i = 1; i <= RADIUS; i++)
      laplacian += weights[i] * (column[RADIUS - i] + column[RADIUS + i] + tile[ty - i][tx] + tile[ty + i][tx] +
                                 tile[ty][tx - i] + tile[ty][tx + i]);
    other[at] = 2.0f * column[RADIUS] - other[at] + speed[at] * laplacian;
  }
}
#endif

#if HOST
static void reference(const float* now, const float* speed, const float* taps, float* other, int nx, int ny, int nz) {
  const int pitch = nx + 2 * RADIUS, plane = pitch * (ny + 2 * RADIUS);
#pragma omp parallel for
  for (int z = RADIUS; z < nz + RADIUS; ++z)
    for (int y = RADIUS; y < ny + RADIUS; ++y) {
      const int first = z * plane + y * pitch + RADIUS;
#pragma omp simd
      for (int at = first; at < first + nx; ++at) {
        float laplacian = taps[0] * now[at];
        for (int i = 1; i <= RADIUS; ++i)
          laplacian += taps[i] * (now[at - i * plane] + now[at + i * plane] + now[at - i * pitch] +
                                  now[at + i * pitch] + now[at - i] + now[at + i]);
        other[at] = 2 * now[at] - other[at] + speed[at] * laplacian;
      }
    }
}

void workload(Bench& bench) {
  const int nx = bench.size(128, 3, TILE_X), ny = bench.size(128, 3, TILE_Y), nz = bench.size(64, 3);
  const int padded = (nx + 2 * RADIUS) * (ny + 2 * RADIUS) * (nz + 2 * RADIUS);
  auto& taps = bench.input<float>({-205.f / 24, 8.f / 5, -1.f / 5, 8.f / 315, -1.f / 560});
  auto& speed = bench.input(bench.reals(padded, 0.05, 0.15));
  auto& a = bench.inout(bench.reals(padded, -1, 1), {1e-5, 1e-5});
  auto& b = bench.inout(bench.reals(padded, -1, 1), {1e-5, 1e-5});
  SET_CONSTANT(weights, taps);
  const dim3 grid(nx / TILE_X, ny / TILE_Y), block(TILE_X, TILE_Y);
  const double updates = 2.0 * nx * ny * nz;
  bench.measure(
      {16 * updates, 33 * updates},
      [&] {
        LAUNCH(waveStep, grid, block, a.dev, speed.dev, b.dev, nx, ny, nz);
        LAUNCH(waveStep, grid, block, b.dev, speed.dev, a.dev, nx, ny, nz);
      },
      [&] {
        reference(a.host, speed.host, taps.host, b.host, nx, ny, nz);
        reference(b.host, speed.host, taps.host, a.host, nx, ny, nz);
      });
}
#endif
