// Dynamic shared memory is cut into an odd number of floats, and then doubles.
__global__ void mix(double *out, int n) {
    extern __shared__ float floats[];
    double *doubles = (double *)&floats[n];
    floats[threadIdx.x] = threadIdx.x;
    doubles[threadIdx.x] = 0.5; // expect: misaligned
    __syncthreads();
    out[threadIdx.x] = floats[0] + doubles[0]; // expect: misaligned
}

int main() {
    const int n = 33;
    double *d_out;
    cudaMalloc(&d_out, n * sizeof(double));
    mix<<<1, n, n * (sizeof(float) + sizeof(double))>>>(d_out, n);
    cudaDeviceSynchronize();
    cudaFree(d_out);
}
