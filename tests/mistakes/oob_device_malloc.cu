// A string on the device heap has no room for its terminator.
__global__ void spell(int *lengths, int n) {
    char *word = (char *)malloc(n);
    for (int k = 0; k < n; k++) word[k] = 'a' + k;
    word[n] = 0; // expect: out-of-bounds
    lengths[threadIdx.x] = word[n - 1] - 'a' + 1;
    free(word);
}

int main() {
    int *d_lengths;
    cudaMalloc(&d_lengths, 4 * sizeof(int));
    spell<<<1, 4>>>(d_lengths, 13);
    cudaDeviceSynchronize();
    cudaFree(d_lengths);
}
