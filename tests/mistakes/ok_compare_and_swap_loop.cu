// An atomic maximum of floats, built from a volatile first guess and atomicCAS.
__managed__ float best;

__global__ void search() {
    float mine = blockIdx.x + 0.5f;
    int seen = *(volatile int *)&best, assumed;
    do {
        assumed = seen;
        seen = atomicCAS((int *)&best, assumed, __float_as_int(fmaxf(mine, __int_as_float(assumed))));
    } while (seen != assumed);
}

int main() {
    search<<<16, 1>>>();
    cudaDeviceSynchronize();
    return best != 15.5f;
}
