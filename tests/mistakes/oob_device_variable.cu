// A byte indexes a table of 128 counts, and lands in the variable after it.
__device__ int counts[128];
__device__ int spare[256];

__global__ void tally(int first) {
    unsigned char c = first + threadIdx.x;
    atomicAdd(&counts[c], 1); // expect: out-of-bounds
    atomicAdd(&spare[c], 1);
}

int main() {
    tally<<<1, 64>>>(100);
    cudaDeviceSynchronize();
}
