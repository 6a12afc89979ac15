// Scans that rely on volatile and lockstep in place of __syncwarp, in loops; formally races, but widely used.
#include "../support.h"

// Zeros before the warp's values spare the lanes a test.
__device__ unsigned paddedScan(unsigned value, volatile unsigned* s, unsigned width) {
  unsigned at = 2 * threadIdx.x - (threadIdx.x & (width - 1));
  s[at] = 0;
  at += width;
  s[at] = value;
  for (unsigned step = 1; step < width; step *= 2) s[at] += s[at - step];
  return s[at];
}

__global__ void running(unsigned* out, unsigned width, unsigned rows) {
  __shared__ unsigned s[256];
  unsigned t = threadIdx.x, carry = 0;
  for (unsigned row = 0; row < rows + t / 32; row++) {
    out[t] += carry + paddedScan(t * row % 17 + 1, s, width);
    carry += ((volatile unsigned*)s)[2 * (t | (width - 1)) + 1];
  }
}

__global__ void guarded(unsigned* out, unsigned rows) {
  __shared__ volatile unsigned s[128];
  unsigned t = threadIdx.x, lane = t % 32;
  s[t] = t % 7;
  for (unsigned row = 0; row < rows; row++)
    for (unsigned step = 1; step < 32; step *= 2)
      if (lane >= step) s[t] = s[t] + s[t - step];
  out[t] = s[t];
}

__global__ void twoLevels(unsigned* out) {
  __shared__ unsigned s[256], totals[4];
  unsigned t = threadIdx.x, sum = paddedScan(t * t % 11, s, 32);
  if (t % 32 == 31) totals[t / 32] = sum;
  __syncthreads();
  if (t < 4) totals[t] = paddedScan(totals[t], s, 4) - totals[t];
  __syncthreads();
  out[t] = sum + totals[t / 32];
}

int main() {
  for (unsigned width : {8, 32}) showResult("running", 128, [&](unsigned* out) { running<<<1, 128>>>(out, width, 3); });
  for (unsigned rows : {1, 4}) showResult("guarded", 128, [&](unsigned* out) { guarded<<<1, 128>>>(out, rows); });
  showResult("two levels", 128, [](unsigned* out) { twoLevels<<<1, 128>>>(out); });
}
