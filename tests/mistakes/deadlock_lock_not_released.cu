// An early return keeps the lock.
__device__ int lock, total;

__global__ void add() {
    while (atomicCAS(&lock, 0, 1) != 0) {} // expect: deadlock
    __threadfence();
    if (total >= 2) return;
    total++;
    __threadfence();
    atomicExch(&lock, 0);
}

int main() {
    add<<<8, 1>>>();
    cudaDeviceSynchronize();
}
