// The thread that would set the flag does not exist in so small a block.
__device__ volatile int ready;

__global__ void wait() {
    if (threadIdx.x == 64) ready = 1;
    while (!ready) {} // expect: deadlock
}

int main() {
    wait<<<1, 64>>>();
    cudaDeviceSynchronize();
}
