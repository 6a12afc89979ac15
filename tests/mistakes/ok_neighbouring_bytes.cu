// Threads of different blocks write neighbouring bytes of one word, which a later kernel reads whole.
__managed__ unsigned first;

__global__ void spell(char *text) { text[threadIdx.x * gridDim.x + blockIdx.x] += 1 + blockIdx.x; }

__global__ void read(const unsigned *words) { first = words[0]; }

int main() {
    char *d_text;
    cudaMalloc(&d_text, 4 * 33);
    cudaMemset(d_text, 0, 4 * 33);
    spell<<<4, 33>>>(d_text);
    read<<<1, 1>>>((unsigned *)d_text);
    cudaDeviceSynchronize();
    cudaFree(d_text);
    return first != 0x04030201;
}
