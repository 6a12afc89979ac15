// cudaDeviceReset waits for the kernel, prints its text and frees its buffer.
#include <stdio.h>

__global__ void hello(int *v) { printf("hello %d\n", *v = 1); }

int main() {
    int *d_v;
    cudaMalloc(&d_v, sizeof(int));
    hello<<<1, 1>>>(d_v);
    cudaDeviceReset();
}
