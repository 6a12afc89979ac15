// One pointer names now one shared array and now another; a second names shared, global or per-thread memory.
__managed__ int sums[64], table[4] = {1, 1, 1, 1};

__global__ void scan() {
    __shared__ int a[64], b[64];
    int t = threadIdx.x, own[4] = {1, 1, 1, 1}, *from = a, *to = b;
    const int *source = t % 2 ? own : table;
    from[t] = source[t % 4];
    for (int s = 1; s < 64; s *= 2) {
        __syncthreads();
        to[t] = from[t] + (t >= s ? from[t - s] : 0);
        int *swapped = from;
        from = to;
        to = swapped;
    }
    sums[t] = from[t];
}

int main() {
    scan<<<1, 64>>>();
    cudaDeviceSynchronize();
    return sums[63] != 64;
}
