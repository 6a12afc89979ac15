// A padded NCHW convolution layer with bias and ReLU: a thread per output, its coordinates found by division.
#include "yardstick.h"

#if KERNELS
__global__ void convLayer(GLOBAL const float* __restrict__ in, GLOBAL const float* __restrict__ weights,
                          GLOBAL const float* __restrict__ bias, GLOBAL float* __restrict__ out, int batch, int inputs,
                          int outputs, int height, int width, int span, int pad) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= batch * outputs * height * width) return;
  int x = index % width;
  int y = index / width % height;
  int o = index / (width * height) % outputs;
  int n = index / (width * height * outputs);
  float sum = bias[o];
  for (int c = 0; c < inputs; c++) {
    for (int i = 0; i < span; i++) {
      int row = y + i - pad;
      if (row < 0 || row >= height) continue;
      for (int j = 0; j < span; j++) {
        int col = x + j - pad;
        if (col < 0 || col >= width) continue;
        sum += in[((n * inputs + c) * height + row) * width + col] * weights[((o * inputs + c) * span + i) * span + j];
      }
    }
  }
  out[index] = fmaxf(sum, 0.0f);
}
#endif

#if HOST
static void reference(const float* in, const float* weights, const float* bias, float* out, int batch, int inputs,
                      int outputs, int height, int width, int span, int pad) {
#pragma omp parallel for collapse(2)
  for (int n = 0; n < batch; ++n)
    for (int o = 0; o < outputs; ++o) {
      float* plane = out + (n * outputs + o) * height * width;
      std::fill_n(plane, height * width, bias[o]);
      const float* weight = weights + o * inputs * span * span;
      for (int c = 0; c < inputs; ++c)
        for (int dy = -pad; dy < span - pad; ++dy)
          for (int dx = -pad; dx < span - pad; ++dx) {
            const float tap = *weight++;
            const int first = std::max(0, -dx), last = std::min(width, width - dx);
            for (int y = std::max(0, -dy); y < std::min(height, height - dy); ++y) {
              const float* row = in + ((n * inputs + c) * height + y + dy) * width;
#pragma omp simd
              for (int x = first; x < last; ++x) plane[y * width + x] += tap * row[x + dx];
            }
          }
      for (int i = 0; i < height * width; ++i) plane[i] = std::max(plane[i], 0.0f);
    }
}

void workload(Bench& bench) {
  const int batch = 2, span = 3, pad = 1, inputs = bench.size(16, 4), outputs = bench.size(24, 4);
  const int height = bench.size(56, 4), width = bench.size(56, 4), count = batch * outputs * height * width;
  auto& in = bench.input(bench.reals(batch * inputs * height * width, -1, 1));
  auto& weights = bench.input(bench.reals(outputs * inputs * span * span, -0.5, 0.5));
  auto& bias = bench.input(bench.reals(outputs, -1, 1));
  auto& out = bench.output<float>(count, {1e-5, 2e-5});
  bench.measure(
      {1.0 * (in.bytes() + weights.bytes() + out.bytes()), 2.0 * count * inputs * span * span},
      [&] {
        LAUNCH(convLayer, ceilDiv(count, 256), 256, in.dev, weights.dev, bias.dev, out.dev, batch, inputs, outputs,
               height, width, span, pad);
      },
      [&] { reference(in.host, weights.host, bias.host, out.host, batch, inputs, outputs, height, width, span, pad); });
}
#endif
