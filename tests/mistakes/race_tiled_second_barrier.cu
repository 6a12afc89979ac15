// A fast thread loads the next tile while a slow one still reads this one.
__global__ void multiply(const float *a, float *c, int n) {
    __shared__ float left[8][8], right[8][8];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 8 + y, col = blockIdx.x * 8 + x;
    float sum = 0;
    for (int tile = 0; tile < n; tile += 8) {
        left[y][x] = a[row * n + tile + x]; // expect: race
        right[y][x] = a[(tile + y) * n + col]; // expect: race
        __syncthreads();
        for (int k = 0; k < 8; k++) sum += left[y][k] * right[k][x]; // expect: race
    }
    c[row * n + col] = sum;
}

int main() {
    const int n = 16;
    float *a, *c;
    cudaMallocManaged(&a, n * n * sizeof(float));
    cudaMallocManaged(&c, n * n * sizeof(float));
    for (int i = 0; i < n * n; i++) a[i] = i;
    multiply<<<dim3(2, 2), dim3(8, 8)>>>(a, c, n);
    cudaDeviceSynchronize();
    cudaFree(a);
    cudaFree(c);
}
