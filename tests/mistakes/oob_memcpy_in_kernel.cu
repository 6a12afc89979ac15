// A kernel's memcpy is longer than the per-thread array that it fills.
__device__ char text[32] = "a rather long piece of text", out[4];

__global__ void firstLetters(int n) {
    char word[8];
    memcpy(word, text, n); // expect: out-of-bounds
    out[threadIdx.x] = word[threadIdx.x];
}

int main() {
    firstLetters<<<1, 4>>>(20);
    cudaDeviceSynchronize();
}
