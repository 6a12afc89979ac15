// One half of a pinned buffer goes to and from files while the other, which shares a page with it, is in flight.
#include <cstdio>
#include <fstream>

int main() {
  const int n = 50000;
  char *staging, *device;
  cudaMallocHost(&staging, 2 * n);
  cudaMalloc(&device, 2 * n);
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  FILE* in = fopen("/dev/zero", "rb");
  std::ofstream out("blocks.bin");
  for (int block = 0; block < 6; block++) {
    char* half = staging + block % 2 * n;
    cudaStreamSynchronize(streams[block % 2]);
    if (!out.write(half, n) || fread(half, 1, n, in) != n) return 1;
    cudaMemcpyAsync(device + block % 2 * n, half, n, cudaMemcpyHostToDevice, streams[block % 2]);
    cudaMemcpyAsync(half, device + block % 2 * n, n, cudaMemcpyDeviceToHost, streams[block % 2]);
  }
  cudaFree(device);
  cudaFreeHost(staging);
}
