// Every block stores its own number as the winner.
__device__ int winner;

__global__ void elect() {
    winner = blockIdx.x + 1; // expect: race
}

int main() {
    elect<<<4, 1>>>();
    cudaDeviceSynchronize();
}
