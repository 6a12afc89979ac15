// The forward transform of JPEG: an 8x8 block of threads turns a tile of bytes into quantized 16-bit coefficients.
#include "yardstick.h"

#if KERNELS
// The 8x8 cosine basis, followed by the reciprocals of the 8x8 quantization steps.
CONSTANT_ARRAY(float, tables, 128);

__global__ void transform(GLOBAL const unsigned char* image, GLOBAL short* coefficients,
                          int width CONSTANT_PARAMETER(float, tables)) {
  __shared__ float pixels[8][8], rows[8][8];
  int tx = threadIdx.x, ty = threadIdx.y;
  int at = (blockIdx.y * 8 + ty) * width + blockIdx.x * 8 + tx;
  pixels[ty][tx] = image[at] - 128.0f;
  __syncthreads();

  float sum = 0.0f;
#pragma unroll
  for (int k = 0; k < 8; k++) sum += pixels[ty][k] * tables[k * 8 + tx];
  rows[ty][tx] = sum;
  __syncthreads();

  sum = 0.0f;
#pragma unroll
  for (int k = 0; k < 8; k++) sum += tables[k * 8 + ty] * rows[k][tx];
  coefficients[at] = (short)rintf(sum * tables[64 + ty * 8 + tx]);
}
#endif

#if HOST
static void reference(const unsigned char* image, const float* table, short* coefficients, int width, int height) {
#pragma omp parallel for
  for (int top = 0; top < height; top += 8)
    for (int corner = top * width; corner < (top + 1) * width; corner += 8) {
      float rows[8][8];
      for (int y = 0; y < 8; ++y) {
#pragma omp simd
        for (int x = 0; x < 8; ++x) {
          float sum = 0;
          for (int k = 0; k < 8; ++k) sum += (image[corner + y * width + k] - 128.0f) * table[k * 8 + x];
          rows[y][x] = sum;
        }
      }
      for (int y = 0; y < 8; ++y) {
#pragma omp simd
        for (int x = 0; x < 8; ++x) {
          float sum = 0;
          for (int k = 0; k < 8; ++k) sum += table[k * 8 + y] * rows[k][x];
          coefficients[corner + y * width + x] = short(std::nearbyint(sum * table[64 + y * 8 + x]));
        }
      }
    }
}

void workload(Bench& bench) {
  const int width = bench.size(1920, 2, 8), height = bench.size(1080, 2, 8);
  std::vector<float> values(128);
  for (int i = 0; i < 64; ++i) {
    const int row = i / 8, col = i % 8;
    values[i] = float(std::sqrt(col == 0 ? 0.125 : 0.25) * std::cos((2 * row + 1) * col * M_PI / 16));
    values[64 + i] = 1.0f / float(3 + row + col);
  }
  auto& table = bench.input(std::move(values));
  auto& image = bench.input(bench.integers<unsigned char>(width * height, 0, 255));
  // A coefficient near a tie may round either way.
  auto& coefficients = bench.output<short>(width * height, {0, 0, 0.003});
  SET_CONSTANT(tables, table);
  bench.measure(
      {3.0 * width * height, 36.0 * width * height},
      [&] { LAUNCH(transform, dim3(width / 8, height / 8), dim3(8, 8), image.dev, coefficients.dev, width); },
      [&] { reference(image.host, table.host, coefficients.host, width, height); });
}
#endif
