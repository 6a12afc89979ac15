// The `&` of cudaMalloc has been carried over to the copy.
int main() {
  int values[2] = {1, 2}, *device;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(&device, values, sizeof values, cudaMemcpyHostToDevice);  // expect: bad-copy
  cudaFree(device);
}
