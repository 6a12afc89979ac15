// One buffer is freed in stream order behind its kernel, one by a global's destructor; null and empty ones are fine too.
struct Buffer {
    int *data = nullptr;
    ~Buffer() { cudaFree(data); }
} kept;

__global__ void fill(int *v) { v[threadIdx.x] = 7; }

int main() {
    int last = 0, *d_scratch, *d_empty;
    cudaFree(nullptr);
    cudaMalloc(&d_empty, 0);
    cudaMemcpy(d_empty, &last, 0, cudaMemcpyHostToDevice);
    cudaFree(d_empty);
    cudaMalloc(&kept.data, 128);
    cudaMallocAsync(&d_scratch, 128, 0);
    fill<<<1, 32>>>(d_scratch);
    cudaMemcpyAsync(kept.data, d_scratch, 128, cudaMemcpyDeviceToDevice);
    cudaFreeAsync(d_scratch, 0);
    cudaMemcpy(&last, kept.data + 31, sizeof(int), cudaMemcpyDeviceToHost);
    return last != 7;
}
