// The usual block sum: only some shared slots are written, and a select keeps the others out.
__managed__ int sum;

__device__ int warpSum(int v) {
    for (int offset = 16; offset > 0; offset /= 2) v += __shfl_down_sync(0xffffffff, v, offset);
    return v;
}

__global__ void total() {
    __shared__ int partial[32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, v = warpSum(1);
    if (lane == 0) partial[warp] = v;
    __syncthreads();
    v = threadIdx.x < blockDim.x / 32 ? partial[lane] : 0;
    if (warp == 0) v = warpSum(v);
    if (threadIdx.x == 0) sum = v;
}

int main() {
    total<<<1, 96>>>();
    cudaDeviceSynchronize();
    return sum != 96;
}
