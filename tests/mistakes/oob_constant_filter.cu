// The filter has 5 taps, but the loop runs to 5 inclusive.
__constant__ float taps[5];
__constant__ float gain = 2;

__global__ void smooth(const float *in, float *out) {
    float sum = 0;
    for (int k = 0; k <= 5; k++)
        sum += in[threadIdx.x + k] * taps[k]; // expect: out-of-bounds
    out[threadIdx.x] = gain * sum;
}

int main() {
    float weights[5] = {1, 2, 3, 2, 1}, *d_in, *d_out;
    cudaMemcpyToSymbol(taps, weights, sizeof(weights));
    cudaMalloc(&d_in, 64 * sizeof(float));
    cudaMalloc(&d_out, 32 * sizeof(float));
    cudaMemset(d_in, 0, 64 * sizeof(float));
    smooth<<<1, 32>>>(d_in, d_out);
    cudaDeviceSynchronize();
    cudaFree(d_in);
    cudaFree(d_out);
}
