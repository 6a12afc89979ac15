// The host reads a result while the kernel may still run, but only after a fenced flag says that it is there.
__global__ void compute(int *result, volatile int *ready) {
    *result = 42;
    __threadfence_system();
    *ready = 1;
}

int main() {
    int *mapped;
    cudaHostAlloc(&mapped, 2 * sizeof(int), cudaHostAllocMapped);
    mapped[1] = 0;
    compute<<<1, 1>>>(mapped, mapped + 1);
    while (__atomic_load_n(mapped + 1, __ATOMIC_ACQUIRE) == 0) {}
    int result = mapped[0];
    cudaDeviceSynchronize();
    cudaFreeHost(mapped);
    return result != 42;
}
