// Pinned memory is given to the C library.
#include <cstdlib>

int main() {
  float* values;
  cudaMallocHost(&values, 400);
  free(values);  // expect: bad-free
}
