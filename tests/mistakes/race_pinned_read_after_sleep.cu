// A sleep stands in for waiting on the stream.
#include <stdio.h>
#include <unistd.h>

int main() {
    int *result, *d_v;
    cudaMallocHost(&result, sizeof(int));
    cudaMalloc(&d_v, sizeof(int));
    cudaMemset(d_v, 1, sizeof(int));
    cudaMemcpyAsync(result, d_v, sizeof(int), cudaMemcpyDeviceToHost); // expect: race
    usleep(50000);
    printf("%d\n", *result); // expect: race
    cudaFreeHost(result);
    cudaFree(d_v);
}
