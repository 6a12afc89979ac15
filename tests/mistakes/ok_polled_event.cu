// The host never blocks: it polls an event before it refills its pinned buffer, and a stream before it reads.
__managed__ int sum;

__global__ void add(const int *v) { sum += *v; }

int main() {
    int *staging, *d_v;
    cudaMallocHost(&staging, sizeof(int));
    cudaMalloc(&d_v, sizeof(int));
    cudaStream_t stream;
    cudaEvent_t copied;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreate(&copied);
    for (int i = 1; i <= 4; i++) {
        *staging = i;
        cudaMemcpyAsync(d_v, staging, sizeof(int), cudaMemcpyHostToDevice, stream);
        cudaEventRecord(copied, stream);
        add<<<1, 1, 0, stream>>>(d_v);
        while (cudaEventQuery(copied) == cudaErrorNotReady) {}
    }
    while (cudaStreamQuery(stream) == cudaErrorNotReady) {}
    int result = sum;
    cudaEventDestroy(copied);
    cudaStreamDestroy(stream);
    cudaFreeHost(staging);
    cudaFree(d_v);
    return result != 10;
}
