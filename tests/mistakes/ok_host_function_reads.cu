// A host function in the stream reads what the kernel before it wrote, with no wait in sight.
__managed__ int value;

__global__ void increment() { value++; }

void note(void *seen) { *(int *)seen = value; }

int main() {
    int seen = 0;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    increment<<<1, 1, 0, stream>>>();
    cudaLaunchHostFunc(stream, note, &seen);
    increment<<<1, 1, 0, stream>>>();
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
    return seen != 1;
}
