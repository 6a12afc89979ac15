// Bounds tests that hold at a block's corners but not between them, or that overflow, so no block may skip them.
#include "../support.h"

__global__ void guard(unsigned* out, int n, unsigned offset, int step) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned* cell = out + y * gridDim.x * blockDim.x + x;
  if (x != n) *cell += 1;
  if (x + offset < n) *cell += 2;
  if ((x - n) * (x - n) > 4) *cell += 4;
  if (x * step < n && y - x < n / 2) *cell += 8;
  if ((unsigned char)(x * 9) < n) *cell += 16;
  if (x * 0x10000000u + y < 0x30000000u) *cell += 32;
  if ((int)(x + offset + 0x80000000u) < n) *cell += 64;
  if (x < n || x >= n + 3) *cell += 128;
  if (n - x > y || x % 16 == 15) *cell += 256;
  if ((unsigned)(x - 1) < (unsigned)(n - 2) && (size_t)y + step < (size_t)n) *cell += 512;
  *cell += min(max(x * step, 0), n - 1) << 12;
}

int main() {
  for (dim3 block : {dim3(64), dim3(16, 16), dim3(8, 4)})
    for (int n : {0, 1, 37, 200})
      for (int step : {3, -2})
        showResult("cells", 128 * 32, [&](unsigned* out) {
          guard<<<dim3(128 / block.x, 32 / block.y), block>>>(out, n, step > 0 ? 0xffffffebu : 5, step);
        });
}
