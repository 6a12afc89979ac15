// RUN: swcc %s -o %t && %t && env SOFTWARP_VARIANT=hot %t && env SOFTWARP_VARIANT=hot SOFTWARP_CPU=haswell %t

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

constexpr int kThreads = 128;
constexpr int kCount = 2 * kThreads;

__device__ void order(int* values, int low, int stride, bool descending) {
  if ((values[low] > values[low + stride]) == descending) return;
  const int kept = values[low];
  values[low] = values[low + stride];
  values[low + stride] = kept;
}

__global__ void sortInLoops(int* values) {
  for (unsigned size = 2; size <= kCount; size *= 2) {
    for (unsigned stride = size / 2; stride > 0; stride /= 2) {
      order(values, 2 * threadIdx.x - (threadIdx.x & (stride - 1)), stride, threadIdx.x & (size / 2));
      __syncthreads();
    }
  }
}

__global__ void sortStep(int* values, int size, int exponent) {
  const int low = (threadIdx.x >> exponent << (exponent + 1)) + (threadIdx.x & ((1 << exponent) - 1));
  order(values, low, 1 << exponent, low & size);
}

// The stride starts at a run-time value, which need not be a power of two.
__global__ void scan(int* values, int first) {
  for (int stride = first; stride < kCount; stride *= 2) {
    const int index = (threadIdx.x + 1) * 2 * stride - 1;
    if (index < kCount) values[index] += values[index - stride];
    __syncthreads();
  }
}

template <class Launch, class Reference>
int mismatches(const char* name, Launch launch, Reference reference) {
  int* values = nullptr;
  cudaMallocManaged(&values, kCount * sizeof *values);
  for (int i = 0; i < kCount; ++i) values[i] = i * 7919 % 263;
  std::vector<int> expected(values, values + kCount);
  reference(expected);
  launch(values);
  const bool wrong = cudaDeviceSynchronize() != cudaSuccess || !std::equal(expected.begin(), expected.end(), values);
  printf("%s: %s\n", name, wrong ? "wrong" : "right");
  return wrong;
}

int main() {
  const auto sort = [](std::vector<int>& values) { std::sort(values.begin(), values.end()); };
  int wrong = mismatches("loops", [](int* values) { sortInLoops<<<1, kThreads>>>(values); }, sort);
  wrong += mismatches("steps", [](int* values) {
    for (int stage = 1; 1 << stage <= kCount; ++stage) {
      for (int exponent = stage - 1; exponent >= 0; --exponent) sortStep<<<1, kThreads>>>(values, 1 << stage, exponent);
    }
  }, sort);
  for (const int first : {1, 3}) {
    wrong += mismatches("scan", [&](int* values) { scan<<<1, kThreads>>>(values, first); }, [&](std::vector<int>& values) {
      for (int stride = first; stride < kCount; stride *= 2) {
        for (int index = 2 * stride - 1; index < kCount; index += 2 * stride) values[index] += values[index - stride];
      }
    });
  }
  return wrong;
}
