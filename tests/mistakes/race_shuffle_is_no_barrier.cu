// A shuffle brings lanes together, but orders no memory.
__device__ int out[32];

__global__ void exchange() {
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x + 1; // expect: race
    int other = __shfl_xor_sync(0xffffffff, (int)threadIdx.x, 1);
    out[threadIdx.x] = slots[other]; // expect: race
}

int main() {
    exchange<<<1, 32>>>();
    cudaDeviceSynchronize();
}
