// The mask names all lanes, but half of them skip the vote and wait at a barrier.
__device__ unsigned votes[32];

__global__ void vote() {
    unsigned result = 0;
    if (threadIdx.x < 16)
        result = __ballot_sync(0xffffffff, threadIdx.x % 2); // expect: warp-mask
    __syncthreads(); // expect: warp-mask
    votes[threadIdx.x] = result;
}

int main() {
    vote<<<1, 32>>>();
    cudaDeviceSynchronize();
}
