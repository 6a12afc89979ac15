// One thread clears the counter in the same kernel in which other blocks add to it.
__global__ void count(int *total) {
    if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0; // expect: race
    __syncthreads();
    atomicAdd(total, 1); // expect: race
}

int main() {
    int *d_total;
    cudaMalloc(&d_total, sizeof(int));
    cudaMemset(d_total, 1, sizeof(int));
    count<<<4, 64>>>(d_total);
    cudaDeviceSynchronize();
    cudaFree(d_total);
}
