// The program ends at once, so a GPU prints nothing.
#include <stdio.h>

__global__ void hello() { printf("hello from thread %d\n", threadIdx.x); }

int main() {
    hello<<<1, 4>>>(); // expect: unawaited-kernel
}
