// Which matrix element each lane's fragment holds. It is undocumented, but tuned kernels depend on it.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#include "../report.h"

using namespace nvcuda::wmma;

template <class Use, int M, int N, int K, class T, class Layout, class Stored>
__device__ void load(fragment<Use, M, N, K, T, Layout> &f, const Stored *from) { load_matrix_sync(f, from, 32); }
template <int M, int N, int K, class T>
__device__ void load(fragment<accumulator, M, N, K, T, void> &f, const T *from) { load_matrix_sync(f, from, 32, mem_row_major); }

template <class Fragment, class Stored> __global__ void locate(const Stored *major, const Stored *minor, int *out) {
  Fragment a, b;
  load(a, major);
  load(b, minor);
  for (int i = 0; i < a.num_elements; i++) out[threadIdx.x * a.num_elements + i] = (int)(float)a.x[i] * 100 + (int)(float)b.x[i];
}

template <class Fragment, class Stored> void print(const char *name, const char *part) {
  const int n = Fragment::num_elements;
  Stored *major = zeros<Stored>(1024), *minor = zeros<Stored>(1024);
  for (int i = 0; i < 1024; i++) major[i] = float(i / 32), minor[i] = float(i % 32);
  int *out = zeros<int>(32 * n);
  locate<Fragment><<<1, 32>>>(major, minor, out);
  cudaDeviceSynchronize();
  printf("%s %s: %d elements in %zu bytes\n", name, part, n, sizeof(Fragment));
  for (int lane : {0, 1, 4}) {
    printf("  lane %d:", lane);
    for (int i = 0; i < n; i++) printf(" %d,%d", out[lane * n + i] / 100, out[lane * n + i] % 100);
    printf("\n");
  }
  show("  all", out, 32 * n);
}

template <int M, int N, int K, class T, class Stored = T> void operands(const char *name) {
  print<fragment<matrix_a, M, N, K, T, row_major>, Stored>(name, "a by rows");
  print<fragment<matrix_a, M, N, K, T, col_major>, Stored>(name, "a by columns");
  print<fragment<matrix_b, M, N, K, T, row_major>, Stored>(name, "b by rows");
  print<fragment<matrix_b, M, N, K, T, col_major>, Stored>(name, "b by columns");
}

template <int M, int N> void shape() {
  printf("%dx%dx16\n", M, N);
  operands<M, N, 16, half>("half");
  operands<M, N, 16, __nv_bfloat16>("bfloat16");
  operands<M, N, 16, signed char>("int8");
  print<fragment<accumulator, M, N, 16, float>, float>("float", "accumulator");
  print<fragment<accumulator, M, N, 16, half>, half>("half", "accumulator");
  print<fragment<accumulator, M, N, 16, int>, int>("int", "accumulator");
}

int main() {
  shape<16, 16>();
  shape<32, 8>();
  shape<8, 32>();
  operands<16, 16, 8, precision::tf32, float>("tf32");
  print<fragment<accumulator, 16, 16, 8, float>, float>("tf32", "accumulator");
  operands<8, 8, 4, double>("double");
  print<fragment<accumulator, 8, 8, 4, double>, double>("double", "accumulator");
  print<fragment<accumulator, 8, 8, 32, int>, int>("int4", "accumulator");
}
