// Monte Carlo price of an Asian barrier option; each path draws its steps from its own 64-bit PCG generator.
#include "yardstick.h"

#define MULTIPLIER 6364136223846793005ul
#define SPOT 100.0f
#define STRIKE 95.0f
#define KNOCK_OUT 80.0f
#define VOLATILITY 0.04f

#if KERNELS
__device__ unsigned int nextRandom(unsigned long* state, unsigned long increment) {
  unsigned long old = *state;
  *state = old * MULTIPLIER + increment;
  unsigned int mixed = (unsigned int)(((old >> 18) ^ old) >> 27), turn = (unsigned int)(old >> 59);
  return (mixed >> turn) | (mixed << ((32 - turn) & 31));
}

__global__ void simulate(GLOBAL float* payoffs, unsigned long seed, int steps, int paths) {
  int path = blockIdx.x * blockDim.x + threadIdx.x;
  if (path >= paths) return;
  unsigned long increment = 2ul * path + 1, state = (seed + increment) * MULTIPLIER + increment;
  float price = SPOT, sum = 0.0f, lowest = SPOT;
  for (int step = 0; step < steps; step++) {
    float uniform = (nextRandom(&state, increment) >> 8) * (1.0f / 16777216.0f);
    price *= 1.0f + VOLATILITY * (uniform - 0.5f);
    sum += price;
    lowest = fminf(lowest, price);
  }
  payoffs[path] = lowest > KNOCK_OUT ? fmaxf(sum / steps - STRIKE, 0.0f) : 0.0f;
}
#endif

#if HOST
static void reference(float* payoffs, uint64_t seed, int steps, int paths) {
  constexpr int kBatch = 64;
#pragma omp parallel for
  for (int first = 0; first < paths; first += kBatch) {
    uint64_t state[kBatch], increment[kBatch];
    float price[kBatch], sum[kBatch] = {}, lowest[kBatch];
    for (int i = 0; i < kBatch; ++i) {
      increment[i] = 2ul * (first + i) + 1;
      state[i] = (seed + increment[i]) * MULTIPLIER + increment[i];
      price[i] = lowest[i] = SPOT;
    }
    for (int step = 0; step < steps; ++step) {
#pragma omp simd
      for (int i = 0; i < kBatch; ++i) {
        const uint32_t mixed = uint32_t(((state[i] >> 18) ^ state[i]) >> 27), turn = uint32_t(state[i] >> 59);
        const int bits = int(((mixed >> turn) | (mixed << (-turn & 31))) >> 8);
        state[i] = state[i] * MULTIPLIER + increment[i];
        sum[i] += price[i] *= 1 + VOLATILITY * (bits * 0x1p-24f - 0.5f);
        lowest[i] = price[i] < lowest[i] ? price[i] : lowest[i];
      }
    }
    for (int i = 0; i < std::min(kBatch, paths - first); ++i)
      payoffs[first + i] = lowest[i] > KNOCK_OUT ? std::max(sum[i] / steps - STRIKE, 0.0f) : 0;
  }
}

void workload(Bench& bench) {
  const int paths = bench.size(131072, 2), steps = bench.size(252, 2);
  const unsigned long seed = bench.integer(1, 1 << 30);
  // A path that touches the barrier within rounding may be knocked out or not.
  auto& payoffs = bench.output<float>(paths, {0, 1e-3, 1e-4});
  bench.measure(
      {4.0 * paths, 24.0 * paths * steps},
      [&] { LAUNCH(simulate, ceilDiv(paths, 128), 128, payoffs.dev, seed, steps, paths); },
      [&] { reference(payoffs.host, seed, steps, paths); });
}
#endif
