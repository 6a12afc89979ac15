// Each thread has a bit of its own, but eight of them share a byte.
__global__ void mark(unsigned char *bits) {
    int i = blockIdx.x;
    bits[i / 8] |= 1 << i % 8; // expect: race
}

int main() {
    unsigned char *d_bits;
    cudaMalloc(&d_bits, 4);
    cudaMemset(d_bits, 0, 4);
    mark<<<32, 1>>>(d_bits);
    cudaDeviceSynchronize();
    cudaFree(d_bits);
}
