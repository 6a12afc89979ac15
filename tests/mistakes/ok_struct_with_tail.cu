// A struct ends in a one-element array, and is allocated with room for more.
struct Packet {
    int count;
    int items[1];
};

__global__ void fill(Packet *p) {
    if (threadIdx.x == 0) p->count = blockDim.x;
    p->items[threadIdx.x] = threadIdx.x;
}

int main() {
    int words[17];
    Packet *d_p;
    cudaMalloc(&d_p, sizeof(words));
    fill<<<1, 16>>>(d_p);
    cudaMemcpy(words, d_p, sizeof(words), cudaMemcpyDeviceToHost);
    cudaFree(d_p);
    return words[16] != 15;
}
