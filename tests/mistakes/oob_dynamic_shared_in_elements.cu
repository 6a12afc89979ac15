// The third launch argument is in bytes, but is given a count of doubles.
__global__ void mirror(double *v) {
    extern __shared__ double staged[];
    staged[threadIdx.x] = v[threadIdx.x]; // expect: out-of-bounds
    __syncthreads();
    v[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

int main() {
    const int n = 96;
    double *d_v;
    cudaMalloc(&d_v, n * sizeof(double));
    cudaMemset(d_v, 0, n * sizeof(double));
    mirror<<<1, n, n>>>(d_v);
    cudaDeviceSynchronize();
    cudaFree(d_v);
}
