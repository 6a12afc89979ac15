// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: swcc -ptx -arch=sm_52 -MD %s
// RUN: FileCheck %s --implicit-check-not=__nv_ --implicit-check-not=__softwarp < ptx_output.ptx
// RUN: FileCheck %s --check-prefix=RULE < ptx_output.d
// RULE: ptx_output.ptx
// RUN: not swcc -ptx %S/Inputs/projects/main.cpp 2>&1 | FileCheck %s --check-prefix=HOST
// HOST: -ptx needs CUDA source

// CHECK: .target sm_80
// CHECK: .extern .func {{.*}} vprintf
// CHECK: .visible .entry weigh(
// CHECK: %tid.x
// CHECK: st.global
#include <cstdio>

// As with nvcc, std::initializer_list needs no #include.
__device__ float largest(std::initializer_list<float> values) {
  float result = 0;
  for (const float value : values) result = fmaxf(result, value);
  return result;
}

extern "C" __global__ void weigh(float* values) {
  values[threadIdx.x] = largest({expf(values[0]), values[1]});
  printf("done\n");
}
