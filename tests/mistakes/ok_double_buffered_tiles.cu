// One barrier a step is enough, because the steps take turns with two tiles.
__managed__ int out[64];

__global__ void gather() {
    __shared__ int tiles[2][64];
    int t = threadIdx.x, sum = 0;
    for (int step = 0; step < 6; step++) {
        tiles[step % 2][t] = step + t;
        __syncthreads();
        sum += tiles[step % 2][63 - t];
    }
    out[t] = sum;
}

int main() {
    gather<<<1, 64>>>();
    cudaDeviceSynchronize();
    return out[63] != 15;
}
