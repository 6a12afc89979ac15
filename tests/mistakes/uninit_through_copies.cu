// Half of a buffer is never set. It passes through a copy, a kernel and shared memory before it is used.
#include <initializer_list>

__global__ void move(const int *in, int *out) { out[threadIdx.x] = in[threadIdx.x]; }

__global__ void positives(const int *in, int *count) {
    __shared__ int staged[64];
    staged[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    if (staged[63 - threadIdx.x] > 0) // expect: uninitialized
        atomicAdd(count, 1);
}

int main() {
    int *d_a, *d_b, *d_c, *d_count;
    cudaMalloc(&d_a, 256);
    cudaMalloc(&d_b, 256);
    cudaMalloc(&d_c, 256);
    cudaMalloc(&d_count, 4);
    cudaMemset(d_a, 1, 128);
    cudaMemset(d_count, 0, 4);
    cudaMemcpy(d_b, d_a, 256, cudaMemcpyDeviceToDevice);
    move<<<1, 64>>>(d_b, d_c);
    positives<<<1, 64>>>(d_c, d_count);
    cudaDeviceSynchronize();
    for (int *p : {d_a, d_b, d_c, d_count}) cudaFree(p);
}
