// Two blocks each hold one lock, and wait for the other's.
__device__ int locks[2], holding;

__global__ void transfer() {
    while (atomicCAS(&locks[blockIdx.x], 0, 1) != 0) {}
    atomicAdd(&holding, 1);
    while (atomicAdd(&holding, 0) < 2) {}
    while (atomicCAS(&locks[1 - blockIdx.x], 0, 1) != 0) {} // expect: deadlock
    atomicExch(&locks[0], 0);
    atomicExch(&locks[1], 0);
}

int main() {
    transfer<<<2, 1>>>();
    cudaDeviceSynchronize();
}
