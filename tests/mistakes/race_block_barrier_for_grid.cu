// A block's barrier is used as if it stopped the whole grid.
#include <cooperative_groups.h>

__global__ void rotate(int *v, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = i + 1; // expect: race
    cooperative_groups::this_thread_block().sync();
    out[i] = v[(i + 1) % (gridDim.x * blockDim.x)]; // expect: race
}

int main() {
    int *d_v, *d_out;
    cudaMalloc(&d_v, 128 * sizeof(int));
    cudaMalloc(&d_out, 128 * sizeof(int));
    cudaMemset(d_v, 0, 128 * sizeof(int));
    rotate<<<4, 32>>>(d_v, d_out);
    cudaDeviceSynchronize();
    cudaFree(d_v);
    cudaFree(d_out);
}
