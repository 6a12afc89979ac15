// While a kernel writes one half of a small managed buffer, the host writes the other.
__global__ void fill(int *v) { v[threadIdx.x] = 1; }

int main() {
    int *v, sum = 0;
    cudaMallocManaged(&v, 64 * sizeof(int));
    fill<<<1, 32>>>(v);
    for (int i = 32; i < 64; i++) v[i] = 2;
    cudaDeviceSynchronize();
    for (int i = 0; i < 64; i++) sum += v[i];
    cudaFree(v);
    return sum != 96;
}
