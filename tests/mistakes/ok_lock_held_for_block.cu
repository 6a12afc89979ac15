// One thread takes a bucket's lock for its whole block, and barriers pass the order on to the others.
__device__ int locks[2];
__managed__ int buckets[2][64];

__global__ void add() {
    int bucket = blockIdx.x % 2;
    if (threadIdx.x == 0) {
        while (atomicCAS(&locks[bucket], 0, 1) != 0) {}
        __threadfence();
    }
    __syncthreads();
    buckets[bucket][threadIdx.x] += 1;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicExch(&locks[bucket], 0);
    }
}

int main() {
    add<<<8, 64>>>();
    cudaDeviceSynchronize();
    return buckets[1][63] != 4;
}
