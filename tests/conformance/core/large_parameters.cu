// By-value parameters of up to 32 KB: indexed by lane, changed by each thread, passed on, and captured at the launch.
#include "../support.h"

template <int kCount>
struct Table {
  unsigned char tag;
  unsigned values[kCount];
  unsigned* out;
};

template <int kCount>
__global__ void lookUp(char first, Table<kCount> table, short last) {
  unsigned t = threadIdx.x;
  table.out[t] += table.values[t * 977 % kCount] + table.values[kCount - 1] + table.tag + first + last;
}

template <int kCount>
__device__ __noinline__ unsigned spoil(Table<kCount> copy, unsigned at) {
  copy.values[at] = 0;
  return copy.values[at / 2] + copy.values[7];
}

template <int kCount>
__global__ void modify(Table<kCount> table) {
  unsigned t = threadIdx.x;
  table.values[t % 9] += t << 16;
  __syncthreads();
  table.out[t] = spoil(table, t % 11) + table.values[t % 11] + table.values[t % 9];
}

__device__ __noinline__ unsigned sum(const unsigned* from, unsigned n) {
  return n ? *from + 3 * sum(from + 50, n - 1) : 0;
}

template <int kCount>
__global__ void byAddress(const __grid_constant__ Table<kCount> table) {
  table.out[threadIdx.x] = sum(table.values + threadIdx.x, threadIdx.x % 4);
}

template <int kCount>
Table<kCount> numbered(unsigned* out) {
  Table<kCount> table = {200, {}, out};
  for (unsigned i = 0; i < kCount; i++) table.values[i] = i * i + 1;
  return table;
}

template <int kCount>
void check() {
  printf("%zu bytes\n", sizeof(Table<kCount>));
  showResult("look up", 70, [](unsigned* out) {
    Table<kCount> table = numbered<kCount>(out);
    for (int launch = 0; launch < 40; launch++, table.values[kCount - 1] *= 3) lookUp<<<1, 70>>>('a', table, -3);
  });
  showResult("by address", 70, [](unsigned* out) { byAddress<<<1, 70>>>(numbered<kCount>(out)); });
}

int main() {
  check<1000>();
  check<8180>();
  showResult("modify", 70, [](unsigned* out) { modify<<<1, 70>>>(numbered<300>(out)); });
}
