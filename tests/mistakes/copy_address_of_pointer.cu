// The & that cudaMalloc needs has been kept for cudaMemcpy.
int main() {
    int v = 1, *d_v;
    cudaMalloc(&d_v, sizeof(int));
    cudaMemcpy(&d_v, &v, sizeof(int), cudaMemcpyHostToDevice); // expect: bad-copy
    cudaFree(d_v);
}
