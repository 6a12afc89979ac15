// All threads clear one shared flag at once, and later several set it at once.
__managed__ int out[64];

__global__ void agree(int n) {
    __shared__ bool changed;
    changed = false;
    __syncthreads();
    if (threadIdx.x % 7 == 0) changed = true;
    __syncthreads();
    out[threadIdx.x] = changed ? n : 0;
}

int main() {
    agree<<<1, 64>>>(5);
    cudaDeviceSynchronize();
    return out[1] != 5;
}
