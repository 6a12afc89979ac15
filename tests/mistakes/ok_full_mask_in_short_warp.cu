// The second warp has 8 lanes. A mask may name lanes that have exited or never existed.
__managed__ int odd;

__global__ void countOdd() {
    unsigned votes = __ballot_sync(0xffffffff, threadIdx.x % 2);
    __syncwarp();
    if (threadIdx.x % 32 == 0) atomicAdd(&odd, __popc(votes));
}

int main() {
    countOdd<<<1, 40>>>();
    cudaDeviceSynchronize();
    return odd != 20;
}
