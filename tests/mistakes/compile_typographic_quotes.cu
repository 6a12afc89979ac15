// Pasted from a page that curls its quotes.
#include <stdio.h>

__global__ void hello() {
    printf(“hello\n”); // expect: compile
}

int main() {
    hello<<<1, 1>>>();
    cudaDeviceSynchronize();
}
