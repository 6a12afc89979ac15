// The constructor of a global launches a kernel and sets a variable before main.
#include <cstdio>

__device__ int scale = 1;

__global__ void multiply(int *value) { *value *= scale; }

struct Early {
  int *value;
  Early() {
    int seven = 7;
    cudaMallocManaged(&value, sizeof(int));
    *value = 3;
    cudaMemcpyToSymbol(scale, &seven, sizeof seven);
    multiply<<<1, 1>>>(value);
    cudaDeviceSynchronize();
    printf("before main: %d %s\n", *value, cudaGetErrorName(cudaGetLastError()));
  }
} early;

int main() {
  multiply<<<1, 1>>>(early.value);
  cudaDeviceSynchronize();
  printf("in main: %d %s\n", *early.value, cudaGetErrorName(cudaGetLastError()));
}
