// The column runs past the end of its row, and into the next one.
__device__ float out[64];

__global__ void difference() {
    __shared__ float tile[8][8];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = x;
    __syncthreads();
    if (y < 7)
        out[y * 8 + x] = tile[y][x + 1] - tile[y][x]; // expect: out-of-bounds
}

int main() {
    difference<<<1, dim3(8, 8)>>>();
    cudaDeviceSynchronize();
}
