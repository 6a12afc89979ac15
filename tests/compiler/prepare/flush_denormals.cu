// RUN: %{image} -ftz=true && %{opt} --kernel floats --block 32 -S | FileCheck %s --check-prefix MODE
// RUN: %{opt} --kernel mixed --block 32 -S | FileCheck %s --check-prefix EACH
// RUN: swcc -ftz=true %s -o %t/program && %t/program | FileCheck %s
// RUN: env SOFTWARP_ENGINE=threads %t/program | FileCheck %s

#include <cstdio>

// MODE: ldmxcsr
__global__ void floats(float* value) { value[threadIdx.x] *= 0.25F; }

// EACH-NOT: ldmxcsr
__global__ void mixed(float* value, double* wide) {
  *value *= 0.25F;
  *wide *= 0.25;
}

int main() {
  float* values = nullptr;
  double* wide = nullptr;
  cudaMallocManaged(&values, 3 * sizeof *values);
  cudaMallocManaged(&wide, sizeof *wide);
  values[0] = values[2] = -0x1p-126F;
  values[1] = 0x1p-124F;
  *wide = 0x1p-1022;
  floats<<<1, 2>>>(values);
  mixed<<<1, 1>>>(values + 2, wide);
  cudaDeviceSynchronize();
  // CHECK: -0x0p+0 0x1p-126 -0x0p+0 0x0.4p-1022, host 0x1p-128
  printf("%a %a %a %a, host %a\n", values[0], values[1], values[2], *wide, values[1] * 0.25F);
}
