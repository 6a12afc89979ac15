// One warp spins on a volatile flag that another sets, with a fence on each side.
__managed__ int result;

__global__ void handOver() {
    __shared__ volatile int ready;
    __shared__ int value;
    if (threadIdx.x == 0) ready = 0;
    __syncthreads();
    if (threadIdx.x == 32) {
        value = 42;
        __threadfence_block();
        ready = 1;
    } else if (threadIdx.x == 0) {
        while (!ready) {}
        __threadfence_block();
        result = value;
    }
}

int main() {
    handOver<<<1, 64>>>();
    cudaDeviceSynchronize();
    return result != 42;
}
