// The index runs past the constant table, but is clamped or tested before each use.
__constant__ int table[5] = {1, 2, 3, 4, 5};
__managed__ int sum;

__global__ void lookUp() {
    int i = threadIdx.x;
    atomicAdd(&sum, table[min(i, 4)] + (i < 5 ? table[i] : 0));
}

int main() {
    lookUp<<<1, 8>>>();
    cudaDeviceSynchronize();
    return sum != 30 + 15;
}
