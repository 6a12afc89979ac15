// Many threads read a value. The last of them to do so then overwrites it, without waiting for the others.
__device__ int value = 3, out[4];

__global__ void consume() {
    out[blockIdx.x] = value; // expect: race
    if (blockIdx.x == gridDim.x - 1) value = 0; // expect: race
}

int main() {
    consume<<<4, 1>>>();
    cudaDeviceSynchronize();
}
