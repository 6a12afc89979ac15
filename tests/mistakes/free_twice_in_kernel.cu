// Every thread frees the block that one has allocated.
__global__ void share() {
  __shared__ int* block;
  if (threadIdx.x == 0) block = static_cast<int*>(malloc(64));
  __syncthreads();
  free(block);  // expect: bad-free
}

int main() {
  share<<<1, 2>>>();
  cudaDeviceSynchronize();
}
