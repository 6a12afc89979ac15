// A kernel waits for one in another stream, which is launched a while later.
#include <unistd.h>

__device__ int ready, value;
__managed__ int result;

__global__ void wait() {
    while (atomicAdd(&ready, 0) == 0) {}
    __threadfence();
    result = value;
}

__global__ void publish() {
    value = 42;
    __threadfence();
    atomicExch(&ready, 1);
}

int main() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    wait<<<1, 1, 0, first>>>();
    usleep(200000);
    publish<<<1, 1, 0, second>>>();
    cudaDeviceSynchronize();
    return result != 42;
}
