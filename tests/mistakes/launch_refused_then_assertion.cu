// The launch is refused, and the program's own test of the result then aborts it.
#include <cassert>

__global__ void mark(int* flag) { *flag = 1; }

int main() {
  int* flag;
  cudaMallocManaged(&flag, sizeof(int));
  *flag = 0;
  mark<<<1, dim3(64, 64)>>>(flag);  // expect: bad-launch
  cudaDeviceSynchronize();
  assert(*flag == 1);
}
