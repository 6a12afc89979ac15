// Matrix products in every shape, element type and layout of compute capability 8.0.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#include "../report.h"

using namespace nvcuda::wmma;

template <int M, int N, int K, class T, class LayoutA, class LayoutB, class Sum, class Result, class Stored>
__global__ void multiply(const Stored *a, const Stored *b, const Sum *c, Result *d, layout_t layout) {
  fragment<matrix_a, M, N, K, T, LayoutA> left;
  fragment<matrix_b, M, N, K, T, LayoutB> right;
  fragment<accumulator, M, N, K, Sum> start;
  fragment<accumulator, M, N, K, Result> result;
  load_matrix_sync(left, a, 48);
  load_matrix_sync(right, b, 32);
  load_matrix_sync(start, c, 32, layout);
  mma_sync(result, left, right, start);
  store_matrix_sync(d, result, 32, layout == mem_row_major ? mem_col_major : mem_row_major);
}

template <class T> T *pattern(int period, float first, float step = 1) {
  T *data = zeros<T>(2048);
  for (int i = 0; i < 2048; i++) data[i] = first + step * (i % period);
  return data;
}

template <int M, int N, int K, class T, class Sum, class Result = Sum, class Stored = T> void run(const char *name, float first = -3, float step = 1) {
  Stored *a = pattern<Stored>(7, first, step), *b = pattern<Stored>(5, first < 0 ? -2 : first);
  Sum *c = pattern<Sum>(11, 0);
  Result *d = zeros<Result>(2048);
  multiply<M, N, K, T, row_major, col_major><<<1, 32>>>(a, b, c, d, mem_row_major);
  multiply<M, N, K, T, col_major, row_major><<<1, dim3(8, 4)>>>(a, b, c, d + 1024, mem_col_major);
  printf("%dx%dx%d ", M, N, K);
  show(name, d, 2048);
}

template <int M, int N> void shape() {
  run<M, N, 16, half, float>("half to float");
  run<M, N, 16, half, half>("half to half");
  run<M, N, 16, half, half, float>("half plus half to float");
  run<M, N, 16, half, float, half>("half plus float to half");
  run<M, N, 16, __nv_bfloat16, float>("bfloat16");
  run<M, N, 16, signed char, int>("int8", -120, 40);
  run<M, N, 16, unsigned char, int>("uint8", 200);
}

__global__ void roundToTf32(float *values) { values[threadIdx.x] = __float_to_tf32(values[threadIdx.x]); }

int main() {
  shape<16, 16>();
  shape<32, 8>();
  shape<8, 32>();
  run<16, 16, 8, precision::tf32, float, float, float>("tf32, cut to ten bits", 1, 7 / 4096.f);
  run<8, 8, 4, double, double>("double", 1, 1 / 4096.f);
  float *values = pattern<float>(32, 1, 1 / 4096.f);
  roundToTf32<<<1, 32>>>(values);
  show("rounded to tf32", values, 32);
}
