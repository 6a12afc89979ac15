// The pointer that is freed has been moved along its buffer.
int main() {
    float *d_v;
    cudaMalloc(&d_v, 256 * sizeof(float));
    for (int chunk = 0; chunk < 3; chunk++, d_v += 64) cudaMemset(d_v, 0, 64 * sizeof(float));
    cudaFree(d_v); // expect: bad-free
}
