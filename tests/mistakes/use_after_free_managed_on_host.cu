// The result is printed after its managed buffer is freed.
#include <stdio.h>

__global__ void answer(int *v) { *v = 42; }

int main() {
    int *v;
    cudaMallocManaged(&v, sizeof(int));
    answer<<<1, 1>>>(v);
    cudaDeviceSynchronize();
    cudaFree(v);
    printf("%d\n", *v); // expect: use-after-free
}
