// The program tries block sizes until the device takes one, and looks at each error.
__managed__ int threads;

__global__ void count() { atomicAdd(&threads, 1); }

int main() {
    for (int size = 4096; size > 0; size /= 2) {
        count<<<1, size>>>();
        if (cudaGetLastError() == cudaSuccess) break;
    }
    cudaDeviceSynchronize();
    return threads != 1024;
}
