// Threads in many blocks allocate, use and free, so one address serves several of them in turn.
__managed__ int sum;

__global__ void scratch() {
    for (int round = 0; round < 4; round++) {
        int *v = (int *)malloc(5 * sizeof(int));
        for (int k = 0; k < 5; k++) v[k] = threadIdx.x + k;
        atomicAdd(&sum, v[4] - v[0]);
        free(v);
    }
}

int main() {
    scratch<<<4, 8>>>();
    cudaDeviceSynchronize();
    return sum != 4 * 4 * 32;
}
