// y = A^T (A x): a thread per row and then a thread per column, each accumulating into global memory.
#include "yardstick.h"

#if KERNELS
__global__ void timesMatrix(GLOBAL const float* a, GLOBAL const float* x, GLOBAL float* tmp, int rows, int cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows) {
    tmp[i] = 0.0f;
    for (int j = 0; j < cols; j++) tmp[i] += a[i * cols + j] * x[j];
  }
}

__global__ void timesTranspose(GLOBAL const float* a, GLOBAL const float* tmp, GLOBAL float* y, int rows, int cols) {
  int j = blockIdx.x * blockDim.x + threadIdx.x;
  if (j < cols) {
    y[j] = 0.0f;
    for (int i = 0; i < rows; i++) y[j] += a[i * cols + j] * tmp[i];
  }
}
#endif

#if HOST
static void reference(const float* a, const float* x, float* tmp, float* y, int rows, int cols) {
  std::fill_n(y, cols, 0.0f);
#pragma omp parallel for reduction(+ : y[ : cols])
  for (int i = 0; i < rows; ++i) {
    const float* row = a + i * cols;
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int j = 0; j < cols; ++j) sum += row[j] * x[j];
    tmp[i] = sum;
#pragma omp simd
    for (int j = 0; j < cols; ++j) y[j] += row[j] * sum;
  }
}

void workload(Bench& bench) {
  const int rows = bench.size(3072, 2), cols = bench.size(2048, 2);
  auto& a = bench.input(bench.reals(rows * cols, 0, 1));
  auto& x = bench.input(bench.reals(cols, 0, 1));
  auto& tmp = bench.output<float>(rows, {2e-5});
  auto& y = bench.output<float>(cols, {2e-5});
  bench.measure(
      {8.0 * rows * cols, 4.0 * rows * cols},
      [&] {
        LAUNCH(timesMatrix, ceilDiv(rows, 256), 256, a.dev, x.dev, tmp.dev, rows, cols);
        LAUNCH(timesTranspose, ceilDiv(cols, 256), 256, a.dev, tmp.dev, y.dev, rows, cols);
      },
      [&] { reference(a.host, x.host, tmp.host, y.host, rows, cols); });
}
#endif
