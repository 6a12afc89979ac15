// With per-thread default streams, stream 0 does not wait for other streams, and pageable sources are read at once.
// flags: --default-stream per-thread
#include <cstdio>

__global__ void hold(volatile int *released, int *inTime) {
  long long deadline = clock64() + 8000000000;
  while (!*released && clock64() < deadline) {}
  *inTime = *released;
}

__global__ void twice(int *value) { *value *= 2; }

int main() {
  int *flags, *values, host[4], source = 21;
  cudaStream_t held;
  cudaMallocHost(&flags, 2 * sizeof(int));
  cudaMalloc(&values, sizeof host);
  cudaStreamCreate(&held);
  flags[0] = flags[1] = 0;
  twice<<<1, 1>>>(values);
  cudaDeviceSynchronize();

  hold<<<1, 1, 0, held>>>(flags, flags + 1);
  for (int k = 1; k < 4; k++) cudaMemcpyAsync(values + k, &k, sizeof k, cudaMemcpyHostToDevice, held);
  cudaMemcpy(values, &source, sizeof source, cudaMemcpyHostToDevice);
  twice<<<1, 1>>>(values);
  cudaMemcpy(host, values, sizeof(int), cudaMemcpyDeviceToHost);
  printf("value %d, default stream %s\n", host[0], cudaGetErrorName(cudaStreamQuery(0)));
  printf("legacy stream %s\n", cudaGetErrorName(cudaStreamQuery(cudaStreamLegacy)));
  *(volatile int *)flags = 1;
  cudaStreamSynchronize(cudaStreamLegacy);
  printf("released in time %d\n", flags[1]);
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  printf("values %d %d %d %d\n", host[0], host[1], host[2], host[3]);
}
