// malloc is given a count of elements, and the copy a count of bytes.
#include <cstdlib>

int main() {
  const int n = 4;
  float* result = static_cast<float*>(malloc(n));
  float* device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemset(device, 0, n * sizeof(float));
  cudaMemcpy(result, device, n * sizeof(float), cudaMemcpyDeviceToHost);  // expect: bad-copy
  cudaFree(device);
  free(result);
}
