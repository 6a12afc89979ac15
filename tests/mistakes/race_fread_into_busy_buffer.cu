// The next block of a file is read into the buffer that is being uploaded.
#include <cstdio>

int main() {
  const int n = 1 << 16;
  char *staging, *device;
  cudaMallocHost(&staging, n);
  cudaMalloc(&device, n);
  FILE* file = fopen("/dev/zero", "rb");
  for (int block = 0; block < 2; block++) {
    if (fread(staging, 1, n, file) != n) return 0;  // expect: race
    cudaMemcpyAsync(device, staging, n, cudaMemcpyHostToDevice);
  }
  cudaFree(device);
  cudaFreeHost(staging);
}
