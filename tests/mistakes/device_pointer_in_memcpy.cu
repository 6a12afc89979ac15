// Plain memcpy is used where cudaMemcpy is needed.
#include <string.h>

int main(int argc, char **) {
    float v[100] = {1}, *d_v;
    cudaMalloc(&d_v, sizeof(v));
    memcpy(d_v, v, argc * sizeof(v)); // expect: device-pointer-on-host
    cudaFree(d_v);
}
