// One kernel with 1,000 different arguments, and one with 200 different block sizes.
#include "measure.h"

template <int>
__global__ void scale(float* data, int count, int factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] = data[i] * factor + 1;
}

int main() {
  constexpr int kCount = 1 << 20;
  float* data;
  cudaMalloc(&data, kCount * sizeof *data);
  cudaMemset(data, 0, kCount * sizeof *data);
  const double arguments = secondsFor([&] {
    for (int factor = 0; factor < 1000; ++factor) scale<0><<<kCount / 256, 256>>>(data, kCount - factor, factor);
  });
  const double sizes = secondsFor([&] {
    for (int size = 32; size < 232; ++size) scale<1><<<kCount / size + 1, size>>>(data, kCount, 0);
  });
  print({{"1,000 different arguments, ms", arguments * 1e3}, {"200 different block sizes, ms", sizes * 1e3}});
}
