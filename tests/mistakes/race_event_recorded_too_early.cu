// The event is recorded before the producer, so waiting for it orders nothing.
__global__ void produce(int *v) { v[threadIdx.x] = threadIdx.x + 1; } // expect: race

__global__ void consume(const int *v, int *out) { out[threadIdx.x] = 2 * v[threadIdx.x]; } // expect: race

int main() {
    int *d_v, *d_out;
    cudaMalloc(&d_v, 256);
    cudaMalloc(&d_out, 256);
    cudaMemset(d_v, 0, 256);
    cudaStream_t first, second;
    cudaEvent_t produced;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&produced);
    cudaEventRecord(produced, first);
    produce<<<1, 64, 0, first>>>(d_v);
    cudaStreamWaitEvent(second, produced);
    consume<<<1, 64, 0, second>>>(d_v, d_out); // expect: race
    cudaDeviceSynchronize();
    cudaFree(d_v);
    cudaFree(d_out);
}
