// RUN: %{image} && %{opt} --until address-spaces | FileCheck %s --implicit-check-not addrspace

extern __shared__ int words[];
extern __shared__ char bytes[];
__constant__ int weight;

// CHECK: target triple = "x86_64
// CHECK-DAG: @weight = external {{.*}}constant i32
// CHECK-DAG: "softwarp-place"="shared+0"
// CHECK-DAG: "softwarp-place"="shared+64"
// CHECK-NOT: @bytes
__global__ void spaces(int* out) {
  __shared__ int fixed[3];
  *out = fixed[1] + words[0] + bytes[1] + weight;
}
