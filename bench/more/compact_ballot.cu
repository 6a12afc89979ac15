// Stream compaction with a ballot and one atomic per warp, then a kernel that works through the survivors.
#include "yardstick.h"

#if KERNELS
__global__ void keepAbove(GLOBAL const float* in, GLOBAL int* queue, GLOBAL int* count, float threshold, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int lane = threadIdx.x & 31;
  bool keep = i < n && in[i] > threshold;
  unsigned int votes = __ballot_sync(0xffffffff, keep);
  int base = 0;
  if (lane == 0 && votes != 0) base = atomicAdd(count, __popc(votes));
  base = __shfl_sync(0xffffffff, base, 0);
  if (keep) queue[base + __popc(votes & ((1u << lane) - 1))] = i;
}

__global__ void shrink(GLOBAL float* data, GLOBAL const int* queue, GLOBAL const int* count, float threshold) {
  int total = *count;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < total; i += blockDim.x * gridDim.x)
    data[queue[i]] -= threshold;
}
#endif

#if HOST
static void reference(float* data, int* queue, int* count, float threshold, int n) {
  constexpr int kChunk = 4096;
#pragma omp parallel for
  for (int start = 0; start < n; start += kChunk) {
    int kept[kChunk], found = 0, base;
    for (int i = start; i < std::min(n, start + kChunk); ++i) {
      kept[found] = i;
      found += data[i] > threshold;
    }
#pragma omp atomic capture
    {
      base = *count;
      *count += found;
    }
    std::copy_n(kept, found, queue + base);
  }
#pragma omp parallel for
  for (int i = 0; i < *count; ++i) data[queue[i]] -= threshold;
}

void workload(Bench& bench) {
  const int n = bench.size(1 << 21);
  const float threshold = 0.75f;
  auto& data = bench.inout(bench.reals(n, 0, 1));
  auto& queue = bench.scratch<int>(n);
  auto& count = bench.inout(std::vector<int>(1));
  bench.measure(
      {10.0 * n, 18.0 * n},
      [&] {
        LAUNCH(keepAbove, ceilDiv(n, 256), 256, data.dev, queue.dev, count.dev, threshold, n);
        LAUNCH(shrink, 528, 256, data.dev, queue.dev, count.dev, threshold);
      },
      [&] { reference(data.host, queue.host, count.host, threshold, n); });
}
#endif
