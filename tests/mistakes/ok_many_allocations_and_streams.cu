// More allocations than a process may have mappings, more frees than the quarantine holds, and many streams.
#include <vector>

int main() {
  std::vector<int*> cells(70000);
  for (int*& cell : cells) {
    if (cudaMallocManaged(&cell, sizeof(int)) != cudaSuccess) return 1;
  }
  for (size_t first : {0, 1}) {
    for (size_t index = first; index < cells.size(); index += 2) cudaFree(cells[index]);
  }
  int* reused;
  cudaMallocManaged(&reused, sizeof(int));
  *reused = 1;
  cudaFree(reused);

  std::vector<cudaStream_t> streams(2000);
  char* bytes;
  cudaMalloc(&bytes, streams.size());
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  for (int round = 0; round < 2; round++) {
    for (size_t index = 0; index < streams.size(); index++) cudaMemsetAsync(bytes + index, round, 1, streams[index]);
    cudaMemsetAsync(bytes, 7, streams.size());
  }
  return cudaFree(bytes);
}
