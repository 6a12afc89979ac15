// Each way in which the host can learn that a kernel has finished.
#include <atomic>

__global__ void increment(int* value) { ++*value; }

int main() {
  int* value;
  cudaMallocManaged(&value, sizeof(int));
  *value = 0;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaEvent_t event;
  cudaEventCreate(&event);

  increment<<<1, 1, 0, stream>>>(value);
  while (cudaStreamQuery(stream) != cudaSuccess) continue;
  ++*value;

  increment<<<1, 1, 0, stream>>>(value);
  cudaEventRecord(event, stream);
  while (cudaEventQuery(event) != cudaSuccess) continue;
  ++*value;

  increment<<<1, 1, 0, stream>>>(value);
  cudaStreamSynchronize(cudaStreamLegacy);
  ++*value;

  static std::atomic<bool> isDone;
  increment<<<1, 1, 0, stream>>>(value);
  cudaLaunchHostFunc(stream, [](void*) { isDone = true; }, nullptr);
  while (!isDone) continue;
  const int result = ++*value;
  cudaFree(value);
  return result != 8;
}
