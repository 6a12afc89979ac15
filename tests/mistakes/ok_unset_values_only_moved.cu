// Unset elements pass through a copy, shared memory and a variable, but only the set ones are used.
__managed__ int sum;

__global__ void total(const int *in, int n) {
    __shared__ int staged[64];
    staged[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    int i = 63 - threadIdx.x, value = staged[i];
    atomicAdd(&sum, i < n ? value : 0);
}

int main() {
    int v[40], *d_a, *d_b;
    for (int &x : v) x = 2;
    cudaMalloc(&d_a, 256);
    cudaMalloc(&d_b, 256);
    cudaMemcpy(d_a, v, sizeof(v), cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, d_a, 256, cudaMemcpyDeviceToDevice);
    total<<<1, 64>>>(d_b, 40);
    cudaDeviceSynchronize();
    cudaFree(d_a);
    cudaFree(d_b);
    return sum != 80;
}
