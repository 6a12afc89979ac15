// The host checks its result with a function that only the device has.
#include <stdio.h>

__device__ float square(float x) { return x * x; }

int main() {
    printf("%g\n", square(3)); // expect: compile
}
