// RUN: %{image} && %{opt} --block 16 -S | FileCheck %s --implicit-check-not 'idiv' --implicit-check-not vcvttss2si

// CHECK-DAG: vcvttps2dq
// CHECK-DAG: vrangeps
// CHECK-DAG: vdivpd
__global__ void operations(int* words, const float* reals) {
  const unsigned t = threadIdx.x;
  words[t] = static_cast<int>(fminf(reals[t], reals[t + 16])) / words[t + 16];
}
