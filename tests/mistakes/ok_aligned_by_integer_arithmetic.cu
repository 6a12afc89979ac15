// Pointers are rounded up as integers, and rebased from one buffer to another by their difference.
#include <stdint.h>

__managed__ float result;

__global__ void carve(char *arena, const float *from, float *to) {
    float4 *vectors = (float4 *)(((uintptr_t)arena + 3 + 15) & ~(uintptr_t)15);
    vectors[0] = make_float4(1, 2, 3, 4);
    const float *third = from + 2;
    to[third - from] = vectors[0].w;
    result = to[2];
}

int main() {
    float *d_from, *d_to;
    char *d_arena;
    cudaMalloc(&d_arena, 32);
    cudaMalloc(&d_from, 16);
    cudaMalloc(&d_to, 16);
    carve<<<1, 1>>>(d_arena, d_from, d_to);
    cudaDeviceSynchronize();
    cudaFree(d_arena);
    cudaFree(d_from);
    cudaFree(d_to);
    return result != 4;
}
