// A kernel and then a host function wait for the host, with more work queued behind each.
#include <atomic>

__global__ void await(volatile int* flag) {
  while (*flag == 0) continue;
}

int main() {
  int *flag, *device, result = 0;
  cudaMallocHost(&flag, sizeof(int));
  cudaMalloc(&device, sizeof(int));
  *flag = 0;
  await<<<1, 1>>>(flag);
  cudaMemsetAsync(device, 1, sizeof(int));
  const bool wasBusy = cudaStreamQuery(0) == cudaErrorNotReady;
  *static_cast<volatile int*>(flag) = 1;

  static std::atomic<bool> mayGo;
  cudaLaunchHostFunc(
      0,
      [](void*) {
        while (!mayGo) continue;
      },
      nullptr);
  cudaMemsetAsync(device, 2, 1);
  mayGo = true;
  cudaMemcpy(&result, device, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(device);
  cudaFreeHost(flag);
  return !wasBusy || result != 0x01010102;
}
