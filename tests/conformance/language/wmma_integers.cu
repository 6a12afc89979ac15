// Products of 4-bit and 1-bit matrices, and integer sums that saturate or wrap.
#include <mma.h>
#include "../report.h"

using namespace nvcuda::wmma;
using namespace nvcuda::wmma::experimental;

template <int K, class T, class Step> __device__ void multiply(const void *bits, int *out, int start, Step step) {
  fragment<matrix_a, 8, 8, K, T, row_major> a;
  fragment<matrix_b, 8, 8, K, T, col_major> b;
  fragment<accumulator, 8, 8, K, int> sum;
  load_matrix_sync(a, bits, 2 * K);
  load_matrix_sync(b, (const char *)bits + 512, K);
  fill_fragment(sum, start);
  step(sum, a, b);
  store_matrix_sync(out, sum, 8, mem_row_major);
  if (threadIdx.x == 0) printf("%d elements in %d words\n", (int)a.num_elements, (int)a.num_storage_elements);
}

__global__ void use(const unsigned *bits, int *out) {
  multiply<32, experimental::precision::s4>(bits, out, 5, [](auto &c, auto &a, auto &b) { mma_sync(c, a, b, c); });
  multiply<32, experimental::precision::u4>(bits, out + 64, INT_MAX - 1800, [](auto &c, auto &a, auto &b) { mma_sync(c, a, b, c); });
  multiply<32, experimental::precision::u4>(bits, out + 128, INT_MAX - 1800, [](auto &c, auto &a, auto &b) { mma_sync(c, a, b, c, true); });
  multiply<128, experimental::precision::b1>(bits, out + 192, 1, [](auto &c, auto &a, auto &b) { bmma_sync(c, a, b, c); });
  multiply<128, experimental::precision::b1>(bits, out + 256, 1, [](auto &c, auto &a, auto &b) { bmma_sync(c, a, b, c, bmmaBitOpAND, bmmaAccumulateOpPOPC); });
}

__global__ void saturate(int *out) {
  fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
  fragment<matrix_b, 16, 16, 16, signed char, col_major> b;
  fragment<accumulator, 16, 16, 16, int> sum;
  fill_fragment(a, -100);
  fill_fragment(b, 100);
  fill_fragment(sum, INT_MIN + 159990 + threadIdx.x);
  mma_sync(sum, a, b, sum, true);
  store_matrix_sync(out, sum, 16, mem_col_major);
}

int main() {
  unsigned *bits = zeros<unsigned>(256);
  for (unsigned i = 0; i < 256; i++) bits[i] = (i + 1) * 2654435761u ^ i << 13;
  int *out = zeros<int>(320);
  use<<<1, 32>>>(bits, out);
  showRows({"signed", "wrapped", "saturated", "xor", "and"}, out, 64);
  saturate<<<1, 32>>>(out);
  show("int8 saturated", out, 256);
}
