// Each half of the warp synchronizes with itself, and then reads what the other half wrote.
__global__ void swapHalves(int *out) {
    __shared__ int slots[32];
    int lane = threadIdx.x;
    slots[lane] = lane + 1; // expect: race
    __syncwarp(lane < 16 ? 0x0000ffffu : 0xffff0000u);
    out[lane] = slots[lane ^ 16]; // expect: race
}

int main() {
    int *d_out;
    cudaMalloc(&d_out, 32 * sizeof(int));
    swapHalves<<<1, 32>>>(d_out);
    cudaDeviceSynchronize();
    cudaFree(d_out);
}
