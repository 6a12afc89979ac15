// The block's maximum is read before every thread has offered its value.
__device__ int largest, gaps[64];

__global__ void measureGaps() {
    int value = threadIdx.x * 7 % 64;
    gaps[threadIdx.x] = (atomicMax(&largest, value), largest - value); // expect: race
}

int main() {
    measureGaps<<<1, 64>>>();
    cudaDeviceSynchronize();
}
