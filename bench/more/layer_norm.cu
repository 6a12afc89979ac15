// Layer normalization with a block per row; the mean and variance are reduced by shuffles and then across warps.
#include "yardstick.h"

#define THREADS 256
#define EPSILON 1e-5f

#if KERNELS
__device__ float warpSum(float value) {
  for (int m = 16; m > 0; m >>= 1) value += __shfl_xor_sync(0xffffffff, value, m);
  return value;
}

__device__ float blockSum(float value, SHARED float* partial) {
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  value = warpSum(value);
  if (lane == 0) partial[warp] = value;
  __syncthreads();
  return warpSum(lane < blockDim.x / 32 ? partial[lane] : 0.0f);
}

__global__ void layerNorm(GLOBAL const float* __restrict__ in, GLOBAL const float* __restrict__ gamma,
                          GLOBAL const float* __restrict__ beta, GLOBAL float* __restrict__ out, int cols) {
  __shared__ float sums[32], squares[32];
  GLOBAL const float* x = in + blockIdx.x * cols;
  GLOBAL float* y = out + blockIdx.x * cols;

  float sum = 0.0f;
  for (int i = threadIdx.x; i < cols; i += blockDim.x) sum += x[i];
  float mean = blockSum(sum, sums) / cols;

  float square = 0.0f;
  for (int i = threadIdx.x; i < cols; i += blockDim.x) square += (x[i] - mean) * (x[i] - mean);
  float scale = rsqrtf(blockSum(square, squares) / cols + EPSILON);

  for (int i = threadIdx.x; i < cols; i += blockDim.x) y[i] = (x[i] - mean) * scale * gamma[i] + beta[i];
}
#endif

#if HOST
static void reference(const float* in, const float* gamma, const float* beta, float* out, int rows, int cols) {
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    const float* x = in + row * cols;
    float sum = 0, square = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < cols; ++i) sum += x[i];
    const float mean = sum / cols;
#pragma omp simd reduction(+ : square)
    for (int i = 0; i < cols; ++i) square += (x[i] - mean) * (x[i] - mean);
    const float scale = 1 / std::sqrt(square / cols + EPSILON);
#pragma omp simd
    for (int i = 0; i < cols; ++i) out[row * cols + i] = (x[i] - mean) * scale * gamma[i] + beta[i];
  }
}

void workload(Bench& bench) {
  const int rows = bench.size(1024, 2), cols = bench.size(768, 2);
  auto& in = bench.input(bench.reals(rows * cols, -2, 4));
  auto& gamma = bench.input(bench.reals(cols, 0.5, 1.5));
  auto& beta = bench.input(bench.reals(cols, -1, 1));
  auto& out = bench.output<float>(rows * cols, {2e-5, 2e-5});
  bench.measure(
      {8.0 * rows * cols, 8.0 * rows * cols},
      [&] { LAUNCH(layerNorm, rows, THREADS, in.dev, gamma.dev, beta.dev, out.dev, cols); },
      [&] { reference(in.host, gamma.host, beta.host, out.host, rows, cols); });
}
#endif
