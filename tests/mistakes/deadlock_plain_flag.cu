// The flag is not volatile, and nothing sets it.
__device__ int done;

__global__ void wait(int *flag) {
    while (*flag == 0) {} // expect: deadlock
    done = 1;
}

int main() {
    int *d_flag;
    cudaMalloc(&d_flag, sizeof(int));
    cudaMemset(d_flag, 0, sizeof(int));
    wait<<<1, 1>>>(d_flag);
    cudaDeviceSynchronize();
    cudaFree(d_flag);
}
