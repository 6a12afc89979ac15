// The device buffer is freed, and the pinned one forgotten.
int main() {
    float *staging, *d_v;
    cudaMallocHost(&staging, 4096); // expect: leak
    cudaMalloc(&d_v, 4096);
    cudaFree(d_v);
}
