// cudaMalloc does not clear memory, so the sum starts from anything.
#include <stdio.h>

__global__ void multiply(const float *a, float *c, int n) {
    for (int k = 0; k < n; k++)
        c[threadIdx.x] += a[k * n + threadIdx.x]; // expect: uninitialized
}

int main() {
    const int n = 16;
    float c[n], *d_a, *d_c;
    cudaMalloc(&d_a, n * n * sizeof(float));
    cudaMalloc(&d_c, sizeof(c));
    cudaMemset(d_a, 0, n * n * sizeof(float));
    multiply<<<1, n>>>(d_a, d_c, n);
    cudaMemcpy(c, d_c, sizeof(c), cudaMemcpyDeviceToHost);
    printf("%g\n", c[0]);
    cudaFree(d_a);
    cudaFree(d_c);
}
