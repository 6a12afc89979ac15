// Memory from malloc is given to cudaFree.
#include <stdlib.h>

int main() {
    float *v = (float *)malloc(400), *d_v;
    cudaMalloc(&d_v, 400);
    cudaFree(d_v);
    cudaFree(v); // expect: bad-free
}
