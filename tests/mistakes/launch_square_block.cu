// 64 by 64 is 4096 threads. Only the wait is checked, and it does not report a refused launch.
#include <stdio.h>

__global__ void nothing() {}

int main() {
    nothing<<<1, dim3(64, 64)>>>(); // expect: bad-launch
    if (cudaDeviceSynchronize() != cudaSuccess) puts("failed");
}
