// A __managed__ variable is read before its kernel has been waited for.
#include <cstdio>

__managed__ int answer;

__global__ void compute() { answer = 42; }

int main() {
  compute<<<1, 1>>>();
  printf("%d\n", answer);  // expect: race
  cudaDeviceSynchronize();
}
