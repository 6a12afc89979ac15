// The row is multiplied by the height, which only works for a square.
__global__ void gradient(float *image, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        image[y * height + x] = x + y; // expect: out-of-bounds
}

int main() {
    const int width = 20, height = 45;
    float *d_image;
    cudaMalloc(&d_image, width * height * sizeof(float));
    gradient<<<dim3(2, 3), dim3(16, 16)>>>(d_image, width, height);
    cudaDeviceSynchronize();
    cudaFree(d_image);
}
