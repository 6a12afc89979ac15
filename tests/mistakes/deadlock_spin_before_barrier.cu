// One thread waits for a flag that is only set after a barrier which it has yet to reach.
__device__ int ready;

__global__ void wait() {
    if (threadIdx.x == 0)
        while (atomicAdd(&ready, 0) == 0) {} // expect: deadlock
    __syncthreads(); // expect: deadlock
    if (threadIdx.x == 32) atomicExch(&ready, 1);
}

int main() {
    wait<<<1, 64>>>();
    cudaDeviceSynchronize();
}
