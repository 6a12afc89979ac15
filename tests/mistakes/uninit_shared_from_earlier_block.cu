// Only the first block sets the shared scale; each block has one of its own.
__device__ float out[8];

__global__ void scaleAll() {
    __shared__ float scale;
    if (blockIdx.x == 0 && threadIdx.x == 0) scale = 2;
    __syncthreads();
    out[blockIdx.x * 2 + threadIdx.x] = sqrtf(scale); // expect: uninitialized
}

int main() {
    scaleAll<<<4, 2>>>();
    cudaDeviceSynchronize();
}
