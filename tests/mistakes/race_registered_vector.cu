// A vector that has been pinned is refilled while its copy may still be reading it.
#include <cstdlib>
#include <vector>

int main() {
  std::vector<int> values(100000);
  const size_t bytes = values.size() * sizeof(int);
  int* device;
  cudaMalloc(&device, bytes);
  cudaHostRegister(values.data(), bytes, cudaHostRegisterDefault);
  cudaMemcpyAsync(device, values.data(), bytes, cudaMemcpyHostToDevice);
  for (int& value : values) value = rand();  // expect: race
  cudaHostUnregister(values.data());
  cudaFree(device);
}
