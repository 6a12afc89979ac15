// A matrix is passed by value, and its elements were allocated for half as many rows.
struct Matrix {
    int rows, cols;
    float *elements;
    __device__ float &at(int r, int c) { return elements[r * cols + c]; } // expect: out-of-bounds
};

__global__ void identity(Matrix m) {
    m.at(blockIdx.x, threadIdx.x) = blockIdx.x == threadIdx.x; // expect: out-of-bounds
}

int main() {
    Matrix m = {32, 32, nullptr};
    float *d_next;
    cudaMalloc(&m.elements, 16 * 32 * sizeof(float));
    cudaMalloc(&d_next, 4096);
    identity<<<m.rows, m.cols>>>(m);
    cudaDeviceSynchronize();
    cudaFree(m.elements);
    cudaFree(d_next);
}
