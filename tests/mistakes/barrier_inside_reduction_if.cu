// The barrier is inside the test that halves the working threads.
__global__ void largest(int *out) {
    __shared__ int best[128];
    int t = threadIdx.x;
    best[t] = t * 37 % 128;
    __syncthreads();
    for (int s = 64; s > 0; s /= 2) {
        if (t < s) {
            best[t] = max(best[t], best[t + s]);
            __syncthreads(); // expect: barrier-divergence
        }
    }
    __syncthreads(); // expect: barrier-divergence
    if (t == 0) *out = best[0];
}

int main() {
    int *d_out;
    cudaMalloc(&d_out, sizeof(int));
    largest<<<1, 128>>>(d_out);
    cudaDeviceSynchronize();
    cudaFree(d_out);
}
