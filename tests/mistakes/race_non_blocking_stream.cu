// cudaMemcpy waits for ordinary streams, but not for a non-blocking one.
__global__ void produce(int *v) { v[threadIdx.x] = threadIdx.x + 1; } // expect: race

int main() {
    int v[64], *d_v;
    cudaMalloc(&d_v, sizeof(v));
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    produce<<<1, 64, 0, stream>>>(d_v);
    cudaMemcpy(v, d_v, sizeof(v), cudaMemcpyDeviceToHost); // expect: race
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
    cudaFree(d_v);
}
