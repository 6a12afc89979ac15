// Some threads go round the loop once more, while the others wait at the barrier after it.
__global__ void total(const int *in, int *out, int n) {
    __shared__ int sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        atomicAdd(&sum, in[i]);
        __syncthreads(); // expect: barrier-divergence
    }
    __syncthreads(); // expect: barrier-divergence
    if (threadIdx.x == 0) *out = atomicAdd(&sum, 0);
}

int main() {
    int *d_in, *d_out;
    cudaMalloc(&d_in, 100 * sizeof(int));
    cudaMalloc(&d_out, sizeof(int));
    cudaMemset(d_in, 0, 100 * sizeof(int));
    total<<<1, 64>>>(d_in, d_out, 100);
    cudaDeviceSynchronize();
    cudaFree(d_in);
    cudaFree(d_out);
}
