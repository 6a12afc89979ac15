// The staging buffer is filled again while the copy from it may still be running.
int main() {
    const int n = 1024;
    int *staging, *d_v;
    cudaMallocHost(&staging, n * sizeof(int));
    cudaMalloc(&d_v, 2 * n * sizeof(int));
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    for (int chunk = 0; chunk < 2; chunk++) {
        for (int i = 0; i < n; i++) staging[i] = chunk + i; // expect: race
        cudaMemcpyAsync(d_v + chunk * n, staging, n * sizeof(int), cudaMemcpyHostToDevice, stream); // expect: race
    }
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
    cudaFreeHost(staging);
    cudaFree(d_v);
}
