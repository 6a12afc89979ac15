// Nothing sets the flag, but the wait is bounded.
__device__ volatile int ready;
__managed__ int spins;

__global__ void wait() {
    int count = 0;
    while (!ready && count < 3000000) count++;
    spins = count;
}

int main() {
    wait<<<1, 1>>>();
    cudaDeviceSynchronize();
    return spins != 3000000;
}
