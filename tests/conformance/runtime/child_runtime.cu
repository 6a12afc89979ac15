// The runtime API inside kernels: streams, copies, errors, fire-and-forget launches and a chain of tail launches.
// flags: -rdc=true -lcudadevrt
#include <cstdio>

__global__ void append(long long *number, int digit) { *number = *number * 10 + digit; }

__global__ void count(long long *total) { atomicAdd((unsigned long long *)total, 1); }

__global__ void countDown(long long *steps, int left) {
  ++*steps;
  if (left > 0) countDown<<<1, 1, 0, cudaStreamTailLaunch>>>(steps, left - 1);
}

__global__ void parent(long long *out) {
  count<<<2, 8, 0, cudaStreamFireAndForget>>>(out + 2);
  if (blockIdx.x > 0 || threadIdx.x > 0) return;
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(out + 2, 9);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  append<<<1, 1, 0, stream>>>(out, 1);
  append<<<1, 1, 0, stream>>>(out, 2);
  cudaMemcpyAsync(out + 1, out, sizeof *out, cudaMemcpyDeviceToDevice, stream);
  append<<<1, 1, 0, stream>>>(out + 1, 3);
  cudaMemcpyAsync(out + 3, out + 1, sizeof *out, cudaMemcpyDeviceToDevice, stream);
  cudaStreamDestroy(stream);
  printf("so far: %s\n", cudaGetErrorString(cudaGetLastError()));
  append<<<1, 2000>>>(out, 4);
  printf("too many threads: %s\n", cudaGetErrorName(cudaPeekAtLastError()));
  cudaGetLastError();
  int warp = 0;
  cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0);
  printf("warp size %d, then %s\n", warp, cudaGetErrorName(cudaGetLastError()));
}

int main() {
  long long *out, host[5];
  cudaMalloc(&out, sizeof host);
  cudaMemset(out, 0, sizeof host);
  parent<<<5, 4>>>(out);
  countDown<<<1, 1>>>(out + 4, 199);
  cudaError_t status = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%lld %lld %lld %lld %lld %s\n", host[0], host[1], host[2], host[3], host[4], cudaGetErrorName(status));
}
