// A kernel spins for a while on a mapped flag, which the host then sets.
#include <unistd.h>

__global__ void wait(volatile int *flags) {
    while (flags[0] == 0) {}
    flags[1] = 1;
}

int main() {
    volatile int *flags;
    cudaHostAlloc((void **)&flags, 2 * sizeof(int), cudaHostAllocMapped);
    flags[0] = flags[1] = 0;
    wait<<<1, 1>>>(flags);
    usleep(500000);
    flags[0] = 1;
    while (flags[1] == 0) {}
    cudaDeviceSynchronize();
    cudaFreeHost((void *)flags);
}
