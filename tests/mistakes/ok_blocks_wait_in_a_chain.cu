// Each block takes a ticket, and spins until the block with the one before has passed its sum on.
__device__ int tickets, turn;
__managed__ int sum;

__global__ void chain() {
    int ticket = atomicAdd(&tickets, 1);
    while (atomicAdd(&turn, 0) != ticket) {}
    __threadfence();
    sum += ticket;
    __threadfence();
    atomicAdd(&turn, 1);
}

int main() {
    chain<<<40, 1>>>();
    cudaDeviceSynchronize();
    return sum != 780;
}
