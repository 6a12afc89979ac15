// The buffer is sized for floats, and the copy for doubles.
int main() {
    double v[100] = {1}, *d_v;
    cudaMalloc(&d_v, 100 * sizeof(float));
    cudaMemcpy(d_v, v, sizeof(v), cudaMemcpyHostToDevice); // expect: bad-copy
    cudaFree(d_v);
}
