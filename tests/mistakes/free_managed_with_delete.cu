// The allocation was changed from new to cudaMallocManaged, and the delete was not.
int main() {
  float* values;
  cudaMallocManaged(&values, 400);
  delete[] values;  // expect: bad-free
}
