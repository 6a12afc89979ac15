// A kernel's reference parameter refers to a variable on the host's stack.
#include <stdio.h>

__global__ void count(int &total) {
    atomicAdd(&total, 1); // expect: host-pointer-on-device
}

int main() {
    int total = 0;
    count<<<1, 32>>>(total); // expect: host-pointer-on-device
    cudaDeviceSynchronize();
    printf("%d\n", total);
}
