// Plain accesses under a lock, taken by lanes of one warp, by other warps and by other blocks.
__device__ int lock;
__managed__ int total;

__global__ void add() {
    if (threadIdx.x % 16 != 0) return;
    while (atomicCAS(&lock, 0, 1) != 0) {}
    __threadfence();
    total += 1;
    __threadfence();
    atomicExch(&lock, 0);
}

int main() {
    add<<<6, 64>>>();
    cudaDeviceSynchronize();
    return total != 24;
}
