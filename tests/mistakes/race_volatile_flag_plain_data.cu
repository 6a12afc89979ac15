// The flag is volatile, but with no fence it says nothing about the value beside it.
__device__ volatile int ready;
__device__ int value, copy;

__global__ void handOver() {
    if (threadIdx.x == 0) {
        value = 42; // expect: race
        ready = 1;
    } else if (threadIdx.x == 32) {
        while (!ready) {}
        copy = value; // expect: race
    }
}

int main() {
    handOver<<<1, 64>>>();
    cudaDeviceSynchronize();
}
