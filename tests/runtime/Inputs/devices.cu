#include <cstdio>

int main() {
  int count = 0;
  cudaGetDeviceCount(&count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, ordinal);
    printf("%d: %s\n", ordinal, device.name);
  }
}
