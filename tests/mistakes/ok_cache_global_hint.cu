// Blocks peek at the best value so far with .cg loads while others raise it atomically.
__managed__ int best;

__global__ void search() {
    int mine = blockIdx.x * 7 % 16;
    if (mine > __ldcg(&best)) atomicMax(&best, mine);
}

int main() {
    search<<<16, 1>>>();
    cudaDeviceSynchronize();
    return best != 15;
}
