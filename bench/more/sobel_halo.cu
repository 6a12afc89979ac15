// Sobel gradient magnitude with 18x18 blocks: every thread loads one pixel, and the inner 16x16 compute.
#include "yardstick.h"

#define TILE 16
#define BLOCK (TILE + 2)

#if KERNELS
__global__ void sobel(GLOBAL const float* in, GLOBAL float* out, int width, int height) {
  __shared__ float tile[BLOCK][BLOCK];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * TILE + tx - 1, y = blockIdx.y * TILE + ty - 1;
  bool inside = x >= 0 && x < width && y >= 0 && y < height;
  tile[ty][tx] = inside ? in[y * width + x] : 0.0f;
  __syncthreads();
  if (inside && tx >= 1 && tx <= TILE && ty >= 1 && ty <= TILE) {
    float gx = tile[ty - 1][tx + 1] - tile[ty - 1][tx - 1] + 2.0f * (tile[ty][tx + 1] - tile[ty][tx - 1]) +
               tile[ty + 1][tx + 1] - tile[ty + 1][tx - 1];
    float gy = tile[ty + 1][tx - 1] - tile[ty - 1][tx - 1] + 2.0f * (tile[ty + 1][tx] - tile[ty - 1][tx]) +
               tile[ty + 1][tx + 1] - tile[ty - 1][tx + 1];
    out[y * width + x] = sqrtf(gx * gx + gy * gy);
  }
}
#endif

#if HOST
static void reference(const float* in, float* out, int width, int height) {
  const std::vector<float> blank(width);
#pragma omp parallel
  {
    std::vector<float> smooth(width + 2), slope(width + 2);
#pragma omp for
    for (int y = 0; y < height; ++y) {
      const float* row = in + y * width;
      const float *up = y > 0 ? row - width : blank.data(), *down = y < height - 1 ? row + width : blank.data();
#pragma omp simd
      for (int x = 0; x < width; ++x) {
        smooth[x + 1] = up[x] + 2 * row[x] + down[x];
        slope[x + 1] = down[x] - up[x];
      }
#pragma omp simd
      for (int x = 0; x < width; ++x) {
        const float gx = smooth[x + 2] - smooth[x], gy = slope[x] + 2 * slope[x + 1] + slope[x + 2];
        out[y * width + x] = std::sqrt(gx * gx + gy * gy);
      }
    }
  }
}

void workload(Bench& bench) {
  const int width = bench.size(1920, 2), height = bench.size(1080, 2);
  auto& in = bench.input(bench.reals(width * height, 0, 1));
  auto& out = bench.output<float>(width * height, {1e-5, 1e-5});
  const dim3 grid(ceilDiv(width, TILE), ceilDiv(height, TILE));
  bench.measure(
      {8.0 * width * height, 25.0 * width * height},
      [&] { LAUNCH(sobel, grid, dim3(BLOCK, BLOCK), in.dev, out.dev, width, height); },
      [&] { reference(in.host, out.host, width, height); });
}
#endif
