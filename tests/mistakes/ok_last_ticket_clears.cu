// The block that draws the last ticket clears the counter for the next launch.
__device__ unsigned tickets, launches;

__global__ void count() {
    __shared__ bool isLast;
    if (threadIdx.x == 0)
        isLast = atomicAdd(&tickets, 1) == gridDim.x - 1;
    __syncthreads();
    if (isLast && threadIdx.x == 1) {
        tickets = 0;
        launches++;
    }
}

int main() {
    for (int round = 0; round < 3; round++)
        count<<<40, 32>>>();
    unsigned result;
    cudaMemcpyFromSymbol(&result, launches, sizeof result);
    return result != 3;
}
