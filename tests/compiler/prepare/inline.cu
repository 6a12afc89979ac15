// RUN: %{image} && %{opt} --until function-addresses | FileCheck %s

__device__ __noinline__ int twice(int x) { return 2 * x; }
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
__device__ int thrice(int x) { return 3 * x; }
__device__ int apply(int (*function)(int), int x) { return function(x); }

// Only recursion stays a call. A function's address that escapes is the program's one address for it.
// CHECK-NOT: define {{.*}}{{twice|apply|thrice}}
// CHECK-LABEL: define void @_Z5calls
// CHECK: [[ADDRESS:%[0-9]+]] = load ptr, ptr @softwarp.slot.
// CHECK-NOT: = call
// CHECK: call i32 @_Z9factoriali
// CHECK-NOT: = call
// CHECK: store ptr [[ADDRESS]]
__global__ void calls(int* out, int (**escape)(int)) {
  *out = twice(out[1]) + apply(thrice, out[2]) + factorial(out[3]);
  *escape = thrice;
}
