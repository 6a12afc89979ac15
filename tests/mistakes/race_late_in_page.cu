// Of two results that share a page, the host has waited for the first only.
#include <cstdio>

int main() {
  int *results, *device;
  cudaMallocHost(&results, 2 * sizeof(int));
  cudaMalloc(&device, sizeof(int));
  cudaMemset(device, 0, sizeof(int));
  cudaMemcpy(results, device, sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpyAsync(results + 1, device, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", results[0]);
  printf("%d\n", results[1]);  // expect: race
  cudaFree(device);
  cudaFreeHost(results);
}
