// Options for the host compiler's warnings and coverage never stop a build that nvcc would finish.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: swcc -Xcompiler -Wall,-Wextra,-Werror %s -o lenient 2>&1 | FileCheck %s --check-prefix=WARNED
// RUN: swcc -Xcompiler -Wall,-Wextra -Werror all-warnings %s -o strict 2>&1 | count 0
// RUN: not swcc -Werror all-warnings -DCARELESS -c %s 2>&1 | FileCheck %s --check-prefix=STOPPED
// RUN: swcc -Xcompiler --coverage %s -o covered 2>&1 | FileCheck %s --check-prefix=COVERAGE
// RUN: ./lenient && ./strict && ./covered

// COVERAGE: warning: ignoring --coverage
__global__ void clear(int* values, int n) {
  // WARNED: warning: comparison of integers of different signs
  if (threadIdx.x < n) values[threadIdx.x] = 0;
}

#ifdef CARELESS
// STOPPED: error: non-void function does not return a value
__device__ int forgetful() {}
#endif

int main() {}
