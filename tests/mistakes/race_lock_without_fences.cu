// The lock keeps blocks apart in time, but nothing makes one block's store visible to the next.
__device__ int lock, total;

__global__ void add() {
    while (atomicCAS(&lock, 0, 1) != 0) {}
    total += blockIdx.x + 1; // expect: race
    atomicExch(&lock, 0);
}

int main() {
    add<<<8, 1>>>();
    cudaDeviceSynchronize();
}
