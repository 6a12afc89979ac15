// RUN: swcc %s -o %t && env SOFTWARP_VARIANT=hot %t

constexpr int kBins = 64;
constexpr int kThreads = 256;

struct Histogram {
  int bins[kBins];
};

// A copy this long stays a memcpy, which must see the additions.
__global__ void countAndCopy(Histogram* counts, Histogram* copy) {
  atomicAdd(&counts->bins[threadIdx.x % kBins], 1);
  __syncthreads();
  if (threadIdx.x == 0) *copy = *counts;
}

int main() {
  Histogram* counts = nullptr;
  Histogram* copy = nullptr;
  cudaMallocManaged(&counts, sizeof *counts);
  cudaMallocManaged(&copy, sizeof *copy);
  *counts = {};
  countAndCopy<<<1, kThreads>>>(counts, copy);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (const int count : copy->bins) wrong += count != kThreads / kBins;
  return wrong;
}
