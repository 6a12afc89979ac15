// One-based arrays: the pointers lie before their buffers, but no access does.
__global__ void fill(int *oneBased, int n) {
    __shared__ int staged[32];
    int *shifted = staged - 1, i = threadIdx.x + 1;
    shifted[i] = i;
    __syncthreads();
    oneBased[i] = shifted[n + 1 - i];
}

int main() {
    int v[32], *d_before, *d_v;
    cudaMalloc(&d_before, 256);
    cudaMalloc(&d_v, sizeof(v));
    fill<<<1, 32>>>(d_v - 1, 32);
    cudaMemcpy(v, d_v, sizeof(v), cudaMemcpyDeviceToHost);
    cudaFree(d_before);
    cudaFree(d_v);
    return v[0] != 32;
}
