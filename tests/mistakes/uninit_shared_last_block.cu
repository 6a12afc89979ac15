// Threads past the end leave their slots unset, and the last block sums them all the same.
__global__ void total(const float *in, float *out, int n) {
    __shared__ float partial[64];
    int t = threadIdx.x, i = blockIdx.x * 64 + t;
    if (i < n) partial[t] = in[i];
    __syncthreads();
    for (int s = 32; s > 0; s /= 2) {
        if (t < s) partial[t] += partial[t + s]; // expect: uninitialized
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = partial[0];
}

int main() {
    const int n = 1000;
    float *d_in, *d_out;
    cudaMalloc(&d_in, n * sizeof(float));
    cudaMalloc(&d_out, 16 * sizeof(float));
    cudaMemset(d_in, 0, n * sizeof(float));
    total<<<16, 64>>>(d_in, d_out, n);
    cudaDeviceSynchronize();
    cudaFree(d_in);
    cudaFree(d_out);
}
