#include <cuda_runtime.h>

#include <cstdio>

#include "sums.h"

int main() {
  int devices = 0;
  cudaGetDeviceCount(&devices);
  std::printf("sum %d on %d device\n", scaledSum(100), devices);
}
