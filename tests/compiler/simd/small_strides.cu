// RUN: %{image} && %{opt} --kernel butterfly --block 256 --hot --until small-strides | FileCheck %s
// RUN: %{opt} --kernel rows --block 256 --hot --until small-strides | FileCheck %s --check-prefix NONE

// CHECK-COUNT-4: icmp eq i32 %{{.*}}, {{[1248]$}}
__global__ void butterfly(float* values, int stride) {
  const int low = 2 * threadIdx.x - (threadIdx.x & (stride - 1));
  values[low] += values[low + stride];
}

// NONE-NOT: .stride
__global__ void rows(float* values, int length) { values[threadIdx.x * length] = 0; }
