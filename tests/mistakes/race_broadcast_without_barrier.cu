// One thread sets a shared value, and the others read it with no barrier in between.
__device__ int out[64];

__global__ void offset(int base) {
    __shared__ int start;
    if (threadIdx.x == 0) start = base; // expect: race
    out[threadIdx.x] = start + threadIdx.x; // expect: race
}

int main() {
    offset<<<1, 64>>>(5);
    cudaDeviceSynchronize();
}
