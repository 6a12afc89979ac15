// A pointer that is kept as a number, and ends up 4 GiB from its allocation.
__global__ void mark(unsigned long long address) {
    *(int *)address = 1; // expect: out-of-bounds
}

int main() {
    int *flag;
    cudaMalloc(&flag, sizeof *flag);
    mark<<<1, 1>>>((unsigned long long)flag + (1ull << 32));
    cudaDeviceSynchronize();
    cudaFree(flag);
}
