// Full debug information also describes the host's namesakes of the device's C library, which must not be taken for them.
// RUN: softwarp run -G %s | FileCheck %s
// CHECK: from the heap: 5 6
#include <cstdio>
#include <cstdlib>

__global__ void use() {
  int* plain = (int*)malloc(sizeof(int));
  int* object = new int(6);
  *plain = 5;
  printf("from the heap: %d %d\n", *plain, *object);
  free(plain);
  delete object;
}

int main() {
  use<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
