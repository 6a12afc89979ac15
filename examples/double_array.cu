// One block doubles an array, a thread for each element. Managed memory needs no copies.
#include "check.h"

__global__ void doubleEach(int* values) { values[threadIdx.x] *= 2; }

int main() {
  const int n = 10;
  int* values;
  CHECK(cudaMallocManaged(&values, n * sizeof(int)));
  for (int i = 0; i < n; i++) values[i] = i + 1;

  doubleEach<<<1, n>>>(values);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());  // a launch returns at once

  bool correct = true;
  for (int i = 0; i < n; i++) {
    printf("%d%c", values[i], i + 1 < n ? ' ' : '\n');
    correct &= values[i] == 2 * (i + 1);
  }
  CHECK(cudaFree(values));
  return verdict(correct);
}
