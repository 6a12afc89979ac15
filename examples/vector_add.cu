// Adds two vectors with many blocks of threads, a thread for each element.
#include <vector>

#include "check.h"

__global__ void vectorAdd(const float* a, const float* b, float* sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];  // the last block has threads to spare
}

int main() {
  const int n = 50000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> a(n), b(n), sum(n);
  for (int i = 0; i < n; i++) {
    a[i] = rand() / float(RAND_MAX);
    b[i] = rand() / float(RAND_MAX);
  }

  float *deviceA, *deviceB, *deviceSum;
  CHECK(cudaMalloc(&deviceA, bytes));
  CHECK(cudaMalloc(&deviceB, bytes));
  CHECK(cudaMalloc(&deviceSum, bytes));
  CHECK(cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice));

  const int threads = 256, blocks = (n + threads - 1) / threads;
  vectorAdd<<<blocks, threads>>>(deviceA, deviceB, deviceSum, n);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(sum.data(), deviceSum, bytes, cudaMemcpyDeviceToHost));
  for (float* buffer : {deviceA, deviceB, deviceSum}) CHECK(cudaFree(buffer));

  cudaDeviceProp device;
  CHECK(cudaGetDeviceProperties(&device, 0));
  printf("Added %d elements with %d blocks of %d threads on %s\n", n, blocks, threads, device.name);
  bool correct = true;
  for (int i = 0; i < n; i++) correct &= sum[i] == a[i] + b[i];
  return verdict(correct);
}
