// The launch asks for more shared memory than a block gets by default. The error is never checked.
__global__ void stage() {
    extern __shared__ float staged[];
    staged[threadIdx.x] = 0;
}

int main() {
    stage<<<1, 32, 128 * 128 * sizeof(float)>>>(); // expect: bad-launch
    cudaDeviceSynchronize();
}
