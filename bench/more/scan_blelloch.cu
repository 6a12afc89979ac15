// Exclusive prefix sum: work-efficient block scans padded against bank conflicts, applied recursively to block totals.
#include "yardstick.h"

#define THREADS 256
#define SPAN (2 * THREADS)
#define PADDED(i) ((i) + ((i) >> 5))

#if KERNELS
__global__ void scanBlocks(GLOBAL const int* in, GLOBAL int* out, GLOBAL int* totals, int n) {
  __shared__ int tree[PADDED(SPAN)];
  int tid = threadIdx.x, first = blockIdx.x * SPAN + tid, second = first + THREADS;
  tree[PADDED(tid)] = first < n ? in[first] : 0;
  tree[PADDED(tid + THREADS)] = second < n ? in[second] : 0;

  int offset = 1;
  for (int active = THREADS; active > 0; active >>= 1) {
    __syncthreads();
    if (tid < active) {
      int left = offset * (2 * tid + 1) - 1, right = left + offset;
      tree[PADDED(right)] += tree[PADDED(left)];
    }
    offset <<= 1;
  }
  if (tid == 0) {
    totals[blockIdx.x] = tree[PADDED(SPAN - 1)];
    tree[PADDED(SPAN - 1)] = 0;
  }
  for (int active = 1; active <= THREADS; active <<= 1) {
    offset >>= 1;
    __syncthreads();
    if (tid < active) {
      int left = offset * (2 * tid + 1) - 1, right = left + offset;
      int carried = tree[PADDED(left)];
      tree[PADDED(left)] = tree[PADDED(right)];
      tree[PADDED(right)] += carried;
    }
  }
  __syncthreads();
  if (first < n) out[first] = tree[PADDED(tid)];
  if (second < n) out[second] = tree[PADDED(tid + THREADS)];
}

__global__ void addOffsets(GLOBAL int* data, GLOBAL const int* offsets, int n) {
  int i = blockIdx.x * SPAN + threadIdx.x, offset = offsets[blockIdx.x];
  if (i < n) data[i] += offset;
  if (i + THREADS < n) data[i + THREADS] += offset;
}
#endif

#if HOST
static void reference(const int* in, int* out, int n) {
  const int span = 1 << 16, chunks = ceilDiv(n, span);
  std::vector<int> offsets(chunks + 1);
#pragma omp parallel for
  for (int chunk = 0; chunk < chunks; ++chunk) {
    int sum = 0;
    for (int i = chunk * span; i < std::min(n, (chunk + 1) * span); ++i) sum += in[i];
    offsets[chunk + 1] = sum;
  }
  for (int chunk = 0; chunk < chunks; ++chunk) offsets[chunk + 1] += offsets[chunk];
#pragma omp parallel for
  for (int chunk = 0; chunk < chunks; ++chunk) {
    int sum = offsets[chunk];
    for (int i = chunk * span; i < std::min(n, (chunk + 1) * span); ++i) {
      out[i] = sum;
      sum += in[i];
    }
  }
}

static void scan(Array<int>& in, Array<int>& out, Array<int>* const* levels, int n) {
  const int blocks = ceilDiv(n, SPAN);
  Array<int>& totals = **levels;
  LAUNCH(scanBlocks, blocks, THREADS, in.dev, out.dev, totals.dev, n);
  if (blocks == 1) return;
  scan(totals, totals, levels + 1, blocks);
  LAUNCH(addOffsets, blocks, THREADS, out.dev, totals.dev, n);
}

void workload(Bench& bench) {
  const int n = bench.size(1 << 21);
  auto& in = bench.input(bench.integers(n, 0, 9));
  auto& out = bench.output<int>(n);
  std::vector<Array<int>*> levels;
  for (int count = n; levels.empty() || count > 1;) levels.push_back(&bench.scratch<int>(count = ceilDiv(count, SPAN)));
  bench.measure({8.0 * n, 2.0 * n}, [&] { scan(in, out, levels.data(), n); }, [&] { reference(in.host, out.host, n); });
}
#endif
