// The wait counts its rounds and naps between them, but its flag is set by a kernel that comes after it.
__device__ volatile int ready;
__device__ int rounds;

__global__ void wait() {
    int spins = 0;
    while (!ready) { __nanosleep(100); spins++; } // expect: deadlock
    rounds = spins;
}

__global__ void signal() { ready = 1; }

int main() {
    wait<<<1, 1>>>();
    signal<<<1, 1>>>();
    cudaDeviceSynchronize();
}
