// The counter is allocated and never cleared.
#include <stdio.h>

__global__ void countEven(int *count) {
    if (threadIdx.x % 2 == 0)
        atomicAdd(count, 1); // expect: uninitialized
}

int main() {
    int count, *d_count;
    cudaMalloc(&d_count, sizeof(int));
    countEven<<<2, 64>>>(d_count);
    cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", count);
    cudaFree(d_count);
}
