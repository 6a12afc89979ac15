// A helper is told that a per-thread window is longer than it is.
__device__ __noinline__ void clear(float *window, int n) {
    for (int k = 0; k < n; k++)
        window[k] = 0; // expect: out-of-bounds
}

__global__ void blur(float *out, int radius) {
    float window[4], other[16];
    clear(other, 16);
    clear(window, 2 * radius + 1);
    out[threadIdx.x] = window[radius] + other[threadIdx.x % 16];
}

int main() {
    float *d_out;
    cudaMalloc(&d_out, 32 * sizeof(float));
    blur<<<1, 32>>>(d_out, 2);
    cudaDeviceSynchronize();
    cudaFree(d_out);
}
