// RUN: %{image} -rdc=true && %{opt} --kernel known --until device-library | FileCheck %s
// RUN: not %{opt} --kernel lacking 2>&1 | FileCheck %s --check-prefix LACKING

// CHECK: define {{.*}}@__nv_expf(
// CHECK-NOT: @__nv_logf
__global__ void known(float* out) { *out = expf(*out); }

__device__ int elsewhere(int);

// LACKING: device_library.cu:[[@LINE+1]]:{{[0-9]+}}: error: undefined device function 'elsewhere(int)'
__global__ void lacking(int* out) { *out = elsewhere(1); }
