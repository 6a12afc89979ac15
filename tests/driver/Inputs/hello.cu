#include <cstdio>

#ifndef VALUE
#define VALUE 1
#endif

__global__ void greet() { printf("device %d arch %d\n", VALUE, 0
#ifdef __CUDA_ARCH__
  + __CUDA_ARCH__
#endif
); }

int main(int argc, char** argv) {
  greet<<<1, 1>>>();
  cudaDeviceSynchronize();
  for (int i = 1; i < argc; i++) printf("argument [%s]\n", argv[i]);
}
