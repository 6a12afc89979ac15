// The buffer is freed in a stream that has not waited for its user.
int main() {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  int* buffer;
  cudaMallocAsync(&buffer, 64, first);
  cudaMemsetAsync(buffer, 0, 64, first);
  cudaFreeAsync(buffer, second);  // expect: race
  cudaDeviceSynchronize();
}
