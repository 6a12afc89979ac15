// What nvcc accepts with a warning, or with a result that is partly undefined.
// RUN: softwarp run %s | FileCheck %s
#include <cuda_pipeline.h>

#include <cstdio>

struct Pair { int a, b; };
struct Wrapped { double value; };
enum Color : char { kRed, kGreen };

#define LOG(...) printf(__VA_ARGS__)

template <class T> __device__ void showTwice(T value) { std::printf("%d %d\n", value, value); }

__global__ void printObjects(Pair pair, Wrapped wrapped) {
  // CHECK: 1 2 3
  printf("%d %d %d\n", pair, 3);
  // CHECK-NEXT: x text 1.5 2.25 -5 -2 1
  printf("%c %s %g %g %lld %d %d\n", 'x', "text", 1.5f, wrapped, -5ll, short(-2), kGreen);
  // CHECK-NEXT: 4 5 6
  LOG("%u %u %u\n", dim3(4, 5, 6));
  // CHECK-NEXT: 1 {{.*}} 8
  ::printf("%d %d %d\n", true, Pair{8, 9});
  // CHECK-NEXT: 7 7
  showTwice(int1{7});
  // CHECK-NEXT: 6 6
  showTwice(6);
}

template <class T> struct Adder {
  template <int N> __device__ int add(int x) { return x + N; }
  template <int N> __device__ static void put(T* to, const T* from) { *to = *from + N; }
};

template <class T, int N> __device__ T addThrice(T x) {
  Adder<T> adder, *pointer = &adder;
  T y = adder.add<N>(x);
  Adder<T>::put<N>(&x, &y);
  return pointer->add<N>(x);
}

__device__ __align__(8) int source[2] = {5, 6};

__global__ void loose(const char* text, bool flag) {
  flag++;
  // CHECK-NEXT: 1 1 31
  printf("%d %d %d\n", text == '\0', flag, addThrice<int, 10>(1));

  __shared__ __align__(8) int copies[4];
  copies[3] = 9;
  __pipeline_memcpy_async(copies, source, 8);
  __pipeline_memcpy_async(copies + 2, source, 8, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __prof_trigger(1);
  // CHECK-NEXT: 5 6 5 0
  printf("%d %d %d %d\n", copies[0], copies[1], copies[2], copies[3]);
}

int main(unsigned argc, char** argv) {
  printObjects<<<1, 1>>>(Pair{1, 2}, Wrapped{2.25});
  loose<<<1, 1>>>(nullptr, true);
  // CHECK-NEXT: error 0
  LOG("error %d\n", (int)cudaDeviceSynchronize());
}
