// The last uchar4 of a 1001-byte buffer has one byte inside it and three outside.
__global__ void invert(uchar4 *pixels, int bytes) {
    int i = threadIdx.x;
    if (4 * i < bytes)
        pixels[i] = make_uchar4(255, 255, 255, 255); // expect: out-of-bounds
}

int main() {
    uchar4 *d_pixels;
    cudaMalloc(&d_pixels, 1001);
    invert<<<1, 256>>>(d_pixels, 1001);
    cudaDeviceSynchronize();
    cudaFree(d_pixels);
}
