// The indices are never copied to the device.
__device__ int table[4] = {1, 2, 3, 4}, out[8];

__global__ void gather(const int *indices) {
    out[threadIdx.x] = table[indices[threadIdx.x]]; // expect: uninitialized
}

int main() {
    int *d_indices;
    cudaMalloc(&d_indices, 8 * sizeof(int));
    gather<<<1, 8>>>(d_indices);
    cudaDeviceSynchronize();
    cudaFree(d_indices);
}
