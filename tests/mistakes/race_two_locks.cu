// Odd and even blocks take different locks for the same total.
__device__ int locks[2], total;

__global__ void add() {
    int *lock = &locks[blockIdx.x % 2];
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    total += blockIdx.x + 1; // expect: race
    __threadfence();
    atomicExch(lock, 0);
}

int main() {
    add<<<8, 1>>>();
    cudaDeviceSynchronize();
}
