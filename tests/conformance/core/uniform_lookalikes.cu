// Values that look the same in every lane but are not: set under divergence, left by a loop, or read from own memory.
#include "../support.h"

__device__ __noinline__ void bump(unsigned* value, unsigned by) { *value += by; }

__global__ void differ(unsigned* out, const unsigned* table, unsigned n) {
  __shared__ unsigned counter;
  unsigned t = threadIdx.y * blockDim.x + threadIdx.x, total = blockDim.x * blockDim.y;
  if (t == 0) counter = 0;

  unsigned i = 0, loaded = 0;
  for (; i < n; i++)
    if ((loaded = table[i]) % 16 == threadIdx.x % 16) break;
  unsigned scale = threadIdx.y % 2 ? n : 3, own[4] = {1, 2, 3, 4}, hidden = n;
  if (t % 5 == 0) own[n % 4] = 9;
  if (t / 32 == 1) bump(&hidden, 2);
  __syncthreads();

  unsigned rounds = 0, last = 0;
  for (unsigned outer = 0; outer < scale; outer++) {
    for (unsigned inner = outer; inner < n; inner++, rounds++) {
      last = table[inner];
      if (last % 7 == t % 7) goto next;
      if (last % 41 == t) goto done;
    }
    rounds += 100;
  next:;
  }
done:
  unsigned ticket = atomicAdd(&counter, 1);
  __syncthreads();
  out[t] = table[i] + loaded;
  out[total + t] = table[own[n / 2 % 4] + own[n % 4]] + table[hidden];
  out[2 * total + t] = rounds << 16 | last;
  out[3 * total + ticket] = counter;
}

int main() {
  std::vector<unsigned> values;
  for (unsigned i = 0; i < 64; i++) values.push_back(i * 2654435761u >> 22);
  unsigned* table = upload(values);
  for (dim3 block : {dim3(96), dim3(16, 6), dim3(3, 32), dim3(32, 3)})
    for (unsigned n : {0, 5, 22})
      showResult("values", 4 * 96, [&](unsigned* out) { differ<<<1, block>>>(out, table, n); });
}
