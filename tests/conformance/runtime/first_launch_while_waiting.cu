// The first launch of a kernel returns at once, even while another kernel waits for the host.
#include <cstdio>

__global__ void awaitHost(volatile int *flag, int *seen) {
  const long long end = clock64() + 8000000000LL;
  while (*flag == 0 && clock64() < end) {
  }
  *seen = *flag;
}

__global__ void store(int *to, int value) { *to = value; }

int main() {
  int *words;
  cudaHostAlloc(&words, 4 * sizeof(int), cudaHostAllocMapped);
  words[0] = 0;
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  awaitHost<<<1, 1, 0, first>>>(words, words + 1);
  store<<<1, 1, 0, second>>>(words + 2, 5);
  store<<<1, 2, 0, first>>>(words + 3, 6);
  printf("%s\n", cudaGetErrorName(cudaStreamQuery(first)));
  *(volatile int *)words = 7;
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%d %d %d %s\n", words[1], words[2], words[3], cudaGetErrorName(status));
}
