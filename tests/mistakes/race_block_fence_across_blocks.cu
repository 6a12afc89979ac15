// The fences reach only as far as the block, but the lock is shared by the grid.
__device__ int lock, total;

__global__ void add() {
    while (atomicCAS(&lock, 0, 1) != 0) {}
    __threadfence_block();
    total += blockIdx.x + 1; // expect: race
    __threadfence_block();
    atomicExch(&lock, 0);
}

int main() {
    add<<<8, 1>>>();
    cudaDeviceSynchronize();
}
