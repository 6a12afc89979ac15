// Unordered streams read one table, and copy and write their own parts of one buffer.
__global__ void add(int *part, const int *table) { part[threadIdx.x] += table[0]; }

int main() {
    const int n = 25;
    int *v, *d_v, *d_table, one = 1;
    cudaMallocHost(&v, 3 * n * sizeof(int));
    cudaMalloc(&d_v, 3 * n * sizeof(int));
    cudaMalloc(&d_table, sizeof(int));
    cudaMemcpy(d_table, &one, sizeof(int), cudaMemcpyHostToDevice);
    cudaStream_t streams[3];
    for (int s = 0; s < 3; s++) {
        cudaStreamCreate(&streams[s]);
        for (int i = s * n; i < (s + 1) * n; i++) v[i] = i;
        cudaMemcpyAsync(d_v + s * n, v + s * n, n * sizeof(int), cudaMemcpyHostToDevice, streams[s]);
        add<<<1, n, 0, streams[s]>>>(d_v + s * n, d_table);
        cudaMemcpyAsync(v + s * n, d_v + s * n, n * sizeof(int), cudaMemcpyDeviceToHost, streams[s]);
    }
    int right = 0;
    for (int s = 0; s < 3; s++) {
        cudaStreamSynchronize(streams[s]);
        right += v[s * n] == s * n + 1;
        cudaStreamDestroy(streams[s]);
    }
    cudaFreeHost(v);
    cudaFree(d_v);
    cudaFree(d_table);
    return right != 3;
}
