// No event orders the two streams, but a launch in the default stream between them does.
__managed__ int value;

__global__ void step(int by) { value = 10 * value + by; }

int main() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    step<<<1, 1, 0, first>>>(1);
    step<<<1, 1>>>(2);
    step<<<1, 1, 0, second>>>(3);
    cudaStreamSynchronize(second);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    return value != 123;
}
