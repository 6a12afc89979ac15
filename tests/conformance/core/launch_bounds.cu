// __launch_bounds__ limits a block's size whatever its shape; a larger block is refused, and the error is not sticky.
#include "../support.h"

__device__ void count(unsigned* out) {
  unsigned threads = __syncthreads_count(1);
  atomicAdd(out, threads);
}

__global__ void __launch_bounds__(100) bounded(unsigned* out) { count(out); }
template <int kWarps>
__global__ void __launch_bounds__(32 * kWarps, 2) templated(unsigned* out) {
  count(out);
}

void check(const char* name, void (*kernel)(unsigned*)) {
  cudaFuncAttributes attributes = {};
  cudaFuncGetAttributes(&attributes, kernel);
  printf("%s allows %d\n", name, attributes.maxThreadsPerBlock);
  for (dim3 block :
       {dim3(7), dim3(64), dim3(65), dim3(10, 10), dim3(101), dim3(4, 4, 8), dim3(256), dim3(1, 257), dim3(2)}) {
    unsigned* out = zeros<unsigned>(1);
    kernel<<<2, block>>>(out);
    const char* launched = cudaGetErrorName(cudaGetLastError());
    printf("  %ux%ux%u: %s, counted %u\n", block.x, block.y, block.z, launched, download(out, 1)[0]);
  }
}

int main() {
  check("bounded", bounded);
  check("two warps", templated<2>);
  check("eight warps", templated<8>);
}
