// cudaMalloc is asked to store its result in a struct that is on the device.
struct Vector {
  float* values;
};

int main() {
  Vector* vector;
  cudaMalloc(&vector, sizeof(Vector));
  cudaMalloc(&vector->values, 400);  // expect: device-pointer-on-host
  cudaDeviceReset();
}
