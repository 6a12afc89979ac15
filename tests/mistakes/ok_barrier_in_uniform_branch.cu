// Barriers stand in branches and in a loop of unknown length, but a whole block always goes the same way.
__managed__ int rounds[2];

__global__ void halve() {
    int value = threadIdx.x, count = 0;
    if (blockIdx.x == 0) {
        while (__syncthreads_or(value > 0)) value /= 2, count++;
    } else {
        __syncthreads();
    }
    if (threadIdx.x == 0) rounds[blockIdx.x] = count;
}

int main() {
    halve<<<2, 64>>>();
    cudaDeviceSynchronize();
    return rounds[0] != 6;
}
