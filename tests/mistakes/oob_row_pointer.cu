// A row is reached through a table of pointers, and read with the length of a longer one.
__device__ int sum;

__global__ void total(int **rows, int length) {
    for (int k = 0; k < length; k += 64)
        atomicAdd(&sum, rows[threadIdx.x][k]); // expect: out-of-bounds
}

int main() {
    int *rows[2], **d_rows;
    cudaMalloc(&rows[0], 512);
    cudaMalloc(&rows[1], 4096);
    cudaMemset(rows[0], 0, 512);
    cudaMemset(rows[1], 0, 4096);
    cudaMalloc(&d_rows, sizeof(rows));
    cudaMemcpy(d_rows, rows, sizeof(rows), cudaMemcpyHostToDevice);
    total<<<1, 2>>>(d_rows, 1024);
    cudaDeviceSynchronize();
    cudaFree(rows[0]);
    cudaFree(rows[1]);
    cudaFree(d_rows);
}
