// Unlike __device__ variables, __managed__ ones keep their values through cudaDeviceReset.
#include <cstdio>

__managed__ int counter = 7, cleared[64], partly[64] = {1, 2};

__global__ void bump() { counter++, cleared[63] += 2, partly[1] += 3, partly[63] += 4; }

int main() {
  for (int round = 0; round < 3; round++) {
    bump<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("%d %d %d %d\n", counter, cleared[63], partly[1], partly[63]);
    counter = 100;
    cudaDeviceReset();
  }
}
