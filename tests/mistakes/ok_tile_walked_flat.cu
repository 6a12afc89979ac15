// A two-dimensional shared tile is filled through one flat index.
__managed__ int out[64];

__global__ void transpose() {
    __shared__ int tile[8][8];
    int t = threadIdx.y * 8 + threadIdx.x;
    (&tile[0][0])[t] = t;
    __syncthreads();
    out[t] = tile[threadIdx.x][threadIdx.y];
}

int main() {
    transpose<<<1, dim3(8, 8)>>>();
    cudaDeviceSynchronize();
    return out[1] != 8;
}
