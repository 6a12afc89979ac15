// RUN: swcc %s -o %t && %t && env SOFTWARP_ENGINE=threads %t

// The flag is not volatile, but the fence makes each round read it again.
__global__ void waitForLast(int* flag) {
  if (threadIdx.x == 0) {
    while (*flag == 0) __threadfence();
    *flag = 2;
  } else if (threadIdx.x == blockDim.x - 1) {
    *flag = 1;
  }
}

int main() {
  int* flag = nullptr;
  cudaMallocManaged(&flag, sizeof *flag);
  *flag = 0;
  waitForLast<<<1, 1024>>>(flag);
  cudaDeviceSynchronize();
  return *flag == 2 ? 0 : 1;
}
