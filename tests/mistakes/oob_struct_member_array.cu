// An index runs out of one member array of a shared struct, and into the next member.
struct Bins {
    int counts[8];
    int total;
};

__global__ void tally(int *out) {
    __shared__ Bins bins;
    if (threadIdx.x <= 8)
        bins.counts[threadIdx.x] = 1; // expect: out-of-bounds
    __syncthreads();
    out[threadIdx.x] = bins.counts[0];
}

int main() {
    int *d_out;
    cudaMalloc(&d_out, 32 * sizeof(int));
    tally<<<1, 32>>>(d_out);
    cudaDeviceSynchronize();
    cudaFree(d_out);
}
