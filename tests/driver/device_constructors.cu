// Host code that implicitly runs __device__ constructors and destructors gets their member initializers alone.
// RUN: swcc %s -o %t 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: %t | FileCheck %s
// RUN: swcc -w -std=c++20 %s -o %t && %t | FileCheck %s
#include <cstdio>
#include <vector>

#define DEVICE __device__ inline

struct Started {
  int x;
  DEVICE Started() : x(7) { x = 8 + threadIdx.x; }
};
struct Implicit { Started member; };
struct Explicit { Started member; Explicit() {} };

// WARNING: [[@LINE+1]]:{{.*}} warning: host code calls a __device__ constructor or destructor, whose body is left out
Started global;

template <class T> struct Parameter {
  T x;
  __device__ Parameter(T value);
  __device__ Parameter(const Parameter& other) : x(other.x) {}
  __device__ ~Parameter() { printf("destroyed\n"); }
};
template <class T> __device__ Parameter<T>::Parameter(T value) : x(value) { __syncthreads(); }

__global__ void use(Parameter<int> parameter) { printf("device %d %d\n", parameter.x, Started().x); }

int main() {
  Implicit first;
  Explicit second;
  std::vector<Started> elements(2);
  // CHECK: host 7 7 7 7
  printf("host %d %d %d %d\n", global.x, first.member.x, second.member.x, elements[1].x);
  // CHECK-NEXT: device 3 8
  use<<<1, 1>>>(3);
  // CHECK-NEXT: error 0
  printf("error %d\n", (int)cudaDeviceSynchronize());
}
