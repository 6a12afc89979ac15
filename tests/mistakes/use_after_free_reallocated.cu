// A buffer is replaced by one of the same size, but the old pointer is the one that is used.
__global__ void clear(int *v) {
    v[threadIdx.x] = 0; // expect: use-after-free
}

int main() {
    int *d_buffer;
    cudaMalloc(&d_buffer, 64 * sizeof(int));
    int *d_view = d_buffer;
    cudaFree(d_buffer);
    cudaMalloc(&d_buffer, 64 * sizeof(int));
    clear<<<1, 64>>>(d_view); // expect: use-after-free
    cudaDeviceSynchronize();
    cudaFree(d_buffer);
}
