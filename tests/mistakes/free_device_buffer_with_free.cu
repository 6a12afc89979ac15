// Memory from cudaMalloc is given to free.
#include <stdlib.h>

int main() {
    float *d_v;
    cudaMalloc(&d_v, 400);
    free(d_v); // expect: bad-free
}
