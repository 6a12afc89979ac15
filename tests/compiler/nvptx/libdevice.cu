// RUN: %{image}
// RUN: echo 'define float @__nv_fast_tanhf(float %%x) { %%y = call afn float @llvm.tanh.f32(float %%x) ret float %%y }' | llvm-as -o %t.bc
// RUN: softwarp-opt %t/*.image --gpu 90 --libdevice %t.bc -S --kernel squash | FileCheck %s

// A libdevice that is there wins over softwarp's own functions, and may ask for the rough instructions.
// CHECK: tanh.approx.f32
extern "C" __global__ void squash(float* values) { values[threadIdx.x] = __tanhf(values[threadIdx.x]); }
