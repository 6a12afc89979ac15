// Copies and memsets large enough to be split, with odd sizes, pitches and offsets; memory freed and reused in a stream.
#include <cstdio>
#include <vector>

static void show(const char *name, const unsigned char *device, size_t n) {
  std::vector<unsigned char> host(n);
  cudaMemcpy(host.data(), device, n, cudaMemcpyDeviceToHost);
  unsigned hash = 2166136261u;
  for (unsigned char byte : host) hash = (hash ^ byte) * 16777619u;
  printf("%s: %08x %s\n", name, hash, cudaGetErrorName(cudaGetLastError()));
}

__managed__ int shared[4] = {1, 2, 3, 4};

__global__ void accumulate(unsigned char *total, const unsigned char *part) { total[threadIdx.x] += part[threadIdx.x]; }

int main() {
  int two[2] = {20, 30};
  cudaError_t status = cudaMemcpy(shared + 1, two, sizeof two, cudaMemcpyHostToDevice);
  printf("managed variable: %d %d %d %d %s\n", shared[0], shared[1], shared[2], shared[3], cudaGetErrorName(status));

  const size_t n = 3000017;
  std::vector<unsigned char> source(n);
  for (size_t i = 0; i < n; i++) source[i] = i * i % 251;
  unsigned char *a, *b;
  cudaMalloc(&a, n);
  cudaMalloc(&b, n);
  cudaMemcpy(a, source.data(), n, cudaMemcpyHostToDevice);
  cudaMemset(b, 0x1ff, n);
  cudaMemcpy(b + 3, a + 70001, 2000003, cudaMemcpyDeviceToDevice);
  show("linear", b, n);
  cudaMemcpy2D(b + 1, 1013, a + 5, 999, 777, 2500, cudaMemcpyDeviceToDevice);
  cudaMemset2D(b + 9, 70001, 7, 50001, 13);
  show("rows", b, n);

  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(source.data(), 301, 301, 97);
  copy.dstPtr = make_cudaPitchedPtr(b, 256, 256, 111);
  copy.srcPos = make_cudaPos(11, 3, 2);
  copy.dstPos = make_cudaPos(1, 20, 5);
  copy.extent = make_cudaExtent(233, 89, 71);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  cudaMemset3D(copy.dstPtr, 9, make_cudaExtent(100, 50, 40));
  show("volumes", b, n);

  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int round = 1; round <= 50; round++) {
    unsigned char *part;
    cudaMallocAsync(&part, 1 << 20, stream);
    cudaMemsetAsync(part, round, 1 << 20, stream);
    accumulate<<<1, 64, 0, stream>>>(a, part);
    cudaFreeAsync(part, stream);
  }
  show("reused", a, 64);
}
