// A failed launch or copy that the program never looks at is reported at exit, and the status stays the program's.
// RUN: swcc %s -o %t
// RUN: %t launch 2>&1 | FileCheck %s --check-prefix=LAUNCH
// LAUNCH: softwarp: a kernel launch failed and the program never fetched the error: cudaErrorInvalidValue:
// LAUNCH-SAME: nothing() with grid (1, 1, 1) and block (64, 64, 1): the number of threads in a block is 4096, but the limit is 1024
// RUN: %t copy 2>&1 | FileCheck %s --check-prefix=COPY
// COPY: softwarp: a copy failed and {{.*}}: 8 bytes do not fit in the destination, which has 4
// RUN: %t fetched 2>&1 | count 0
// RUN: %t checked 2>&1 | count 0
#include <string>

__global__ void nothing() {}

int main(int, char** arguments) {
  const std::string name = arguments[1];
  int *device, host[2] = {};
  cudaMalloc(&device, sizeof *device);
  if (name == "launch" || name == "fetched") nothing<<<1, dim3(64, 64)>>>();
  if (name == "fetched") cudaGetLastError();
  if (name == "copy" || name == "checked") {
    const cudaError_t status = cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    if (name == "checked") cudaGetErrorString(status);
  }
  return cudaDeviceSynchronize();
}
