// The tile has no room for the row of halo that the last threads load.
__global__ void stencil(const float *in, float *out) {
    __shared__ float tile[8][8];
    __shared__ float scale[64];
    int x = threadIdx.x, y = threadIdx.y;
    scale[y * 8 + x] = 0.5f;
    tile[y][x] = in[y * 8 + x];
    __syncthreads();
    if (y == 7)
        tile[y + 1][x] = in[64 + x]; // expect: out-of-bounds
    __syncthreads();
    out[y * 8 + x] = tile[y][x] * scale[x];
}

int main() {
    float *d_in, *d_out;
    cudaMalloc(&d_in, 72 * sizeof(float));
    cudaMalloc(&d_out, 64 * sizeof(float));
    cudaMemset(d_in, 0, 72 * sizeof(float));
    stencil<<<1, dim3(8, 8)>>>(d_in, d_out);
    cudaDeviceSynchronize();
    cudaFree(d_in);
    cudaFree(d_out);
}
