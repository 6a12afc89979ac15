// The host's buffer was allocated in elements, not in bytes.
#include <stdlib.h>

int main() {
    float *v = (float *)malloc(1000), *d_v;
    cudaMalloc(&d_v, 1000 * sizeof(float));
    cudaMemset(d_v, 0, 1000 * sizeof(float));
    cudaMemcpy(v, d_v, 1000 * sizeof(float), cudaMemcpyDeviceToHost); // expect: bad-copy
    cudaFree(d_v);
    free(v);
}
