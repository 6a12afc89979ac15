// RUN: %{image} && softwarp-opt %t/*.image --gpu 90 -S --kernel byValue | FileCheck %s --check-prefix STRUCT
// RUN: softwarp-opt %t/*.image --gpu 90 -S --kernel convert | FileCheck %s --check-prefix WIDE
// RUN: softwarp-opt %t/*.image --gpu 90 -S --kernel negate | FileCheck %s --check-prefix SHORT
// RUN: softwarp-opt %t/*.image --gpu 90 -S --kernel classify | FileCheck %s --check-prefix SPACE

struct Table {
  int values[20];
};

// The callee changes a copy of its own.
// STRUCT: .func
// STRUCT: .local {{.*}}[80]
// STRUCT: .entry
__device__ __noinline__ int spoil(Table table, int at) {
  table.values[at] = 1;
  return table.values[3];
}
__global__ void byValue(Table table, int* out) { *out = spoil(table, *out) + table.values[3]; }

// WIDE-DAG: cvt.rn.f64.u64
// WIDE-DAG: cvt.rzi.u64.f64
__global__ void convert(__int128* wide, double* real) {
  real[0] = wide[0];
  wide[1] = real[1];
}

// SHORT-NOT: neg.s16
// SHORT-COUNT-2: neg.s32
__global__ void negate(unsigned* words) { *words = __vnegss2(*words); }

// SPACE: cvta.const
// SPACE: isspacep.const
__constant__ int constant;
__global__ void classify(int* out, const int** pointer) { *out = __isConstant(*pointer) + constant; }
