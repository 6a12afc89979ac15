// Both branches call one helper with a barrier in it, but these are two different barriers.
__device__ int out[64];

__device__ void publish(int *slot, int value) {
    *slot = value;
    __syncthreads(); // expect: barrier-divergence
}

__global__ void split() {
    __shared__ int slots[64];
    if (threadIdx.x < 32)
        publish(&slots[threadIdx.x], 1); // expect: barrier-divergence
    else
        publish(&slots[threadIdx.x], 2); // expect: barrier-divergence
    out[threadIdx.x] = slots[63 - threadIdx.x];
}

int main() {
    split<<<1, 64>>>();
    cudaDeviceSynchronize();
}
